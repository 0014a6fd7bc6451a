"""Finds files, resolves includes and chooses the target chips."""
