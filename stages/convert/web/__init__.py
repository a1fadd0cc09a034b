"""Readers of the formats that MarkItDown lays out: HTML, EPUB, feeds and notebooks."""
