"""Turns a report into what people and other tools read."""
