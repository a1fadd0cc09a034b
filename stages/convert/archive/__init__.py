"""Readers of archives. Members are unpacked in memory, never to disk."""
