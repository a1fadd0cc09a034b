"""Readers of HTML, and of the formats built on it or on Markdown: EPUB, feeds and notebooks."""
