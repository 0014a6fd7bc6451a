"""The checks of the cube and memory rules that need more than one call."""
