"""Counts in English, for messages and exports: "1 file", "1,200 files"."""


def count(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith(("ry", "ty", "py")) else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"
