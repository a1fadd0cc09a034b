"""Text tools that the stages and recall share: words, sentences, languages and dates."""
