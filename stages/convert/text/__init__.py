"""Readers of files that are text."""
