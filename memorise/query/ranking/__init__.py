"""Reranking: from a question's candidate units to their order, and how sure that is."""
