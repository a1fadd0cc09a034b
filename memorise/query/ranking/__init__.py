"""From query terms to candidate units, their order, how sure that is, and what fits a reply."""
