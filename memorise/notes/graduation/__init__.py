"""Promoting stable facts into AGENTS.md and CLAUDE.md, and demoting stale ones."""
