"""Bytes to text, for files that do not say how they are encoded."""

# chardet knows no Bijoy, whose bytes are glyph slots, and takes it for Central European text, with little
# confidence. So a guess below `_UNSURE` stands only if it scores `_CLEAR_LEAD` times the usual encoding.
_UNSURE, _CLEAR_LEAD = 0.06, 5
# Ordinary ASCII text can look like these by chance.
_NEVER = ("utf-7", "hz")


def decode_text(data: bytes) -> str:
    """The text, without a byte order mark. Line endings stay, and nothing is normalised."""
    if data.isascii() and b"\0" not in data and b"\x1b" not in data:  # neither UTF-16 nor ISO 2022
        return data.decode()  # as most settings files are, and importing chardet takes 0.1 s
    return data.decode(guess_encoding(data), "replace")


def guess_encoding(data: bytes, usual: str = "cp1252") -> str:
    """The encoding that chardet finds, or `usual` where the bytes tell it too little."""
    import chardet

    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, compat_names=False, exclude_encodings=_NEVER
    )
    best = guesses[0]
    usual_score = next((guess["confidence"] for guess in guesses if guess["encoding"] == usual), 0)
    if best["confidence"] < min(_UNSURE, _CLEAR_LEAD * usual_score):
        return usual
    # Files that declare Latin-1 hold Windows-1252, which adds curly quotes and the euro sign.
    return "cp1252" if best["encoding"] == "iso8859-1" else best["encoding"] or "utf-8"
