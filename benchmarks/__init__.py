"""Measurements on a folder of checkouts; README.md gives the method."""
