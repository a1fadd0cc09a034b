"""Changing notes safely: every change happens wholly or not at all, and can be undone."""
