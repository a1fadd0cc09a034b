"""Readers of chats and transcripts. Each gives turns, with a speaker and a time."""
