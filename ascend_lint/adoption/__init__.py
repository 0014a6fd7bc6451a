"""Decides which findings an existing code base has to see, and repairs the certain ones."""
