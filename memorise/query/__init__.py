"""From a question to a ranked, cited slice within a budget."""
