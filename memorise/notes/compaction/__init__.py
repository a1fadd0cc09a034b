"""Merging what the notes repeat."""
