"""Runs the cores of a kernel against each other, and reports the runs that go wrong."""
