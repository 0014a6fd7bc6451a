"""Evaluates names, constants, templates and objects into one Trace for each kernel."""
