"""Bytes to text, for files that do not say how they are encoded."""

# Below this confidence chardet has recognised no language. That is so for tables of figures, and for
# Bijoy, whose bytes are glyph slots: chardet alone would take it for Central European text.
_LEAST_CONFIDENCE = 0.06
# Ordinary ASCII text can look like these by chance.
_NEVER = ("utf-7", "hz")


def decode_text(data: bytes) -> str:
    """The text, without a byte order mark. Line endings stay, and nothing is normalised."""
    return data.decode(guess_encoding(data), "replace")


def guess_encoding(data: bytes, usual: str = "cp1252") -> str:
    """The encoding that chardet finds, or `usual` where the bytes tell it too little."""
    import chardet

    guess = chardet.detect(data, max_bytes=len(data) + 1, compat_names=False, exclude_encodings=_NEVER)
    if guess["confidence"] < _LEAST_CONFIDENCE:
        return usual
    # Files that declare Latin-1 hold Windows-1252, which adds curly quotes and the euro sign.
    return "cp1252" if guess["encoding"] == "iso8859-1" else guess["encoding"] or "utf-8"
