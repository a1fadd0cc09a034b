"""Looking around a memory, rather than asking it a question."""
