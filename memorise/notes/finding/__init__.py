"""Indexing, searching and tagging the entries."""
