"""Tests of what users and their tools touch: commands, formats, configuration and the server."""
