"""Text tools that the stages and recall share: decoding, words, sentences, languages and dates."""
