"""Writing a fact down, and superseding one."""
