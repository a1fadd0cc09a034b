"""Upkeep of an agent's Markdown notes.

The hook runs at the start of every session, so what it imports must stay light.
"""
