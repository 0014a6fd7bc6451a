"""Preprocessor and parser. The only package that imports tree_sitter."""
