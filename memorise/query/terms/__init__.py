"""From the text of a question to its query terms, and their postings in one index."""
