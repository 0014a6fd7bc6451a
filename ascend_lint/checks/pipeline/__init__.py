"""Walks a few paths through one core's program, and checks the order of its pipes on each."""
