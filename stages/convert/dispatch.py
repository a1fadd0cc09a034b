"""Hands a file to the reader of its format."""

import io
import re
from importlib import import_module

from stages.convert.reading import Reading


def read_into(data: bytes, reading: Reading) -> None:
    """Recognise `data` by its content, set the document's format, and read it."""
    formats = reading.rules["formats"]["formats"]
    names: set[str] = set()
    mimetype = ""
    if data.startswith(b"PK"):
        import zipfile

        with zipfile.ZipFile(io.BytesIO(data)) as package:
            names = set(package.namelist())
            mimetype = package.read("mimetype").decode() if "mimetype" in names else ""
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        import olefile

        names = {path[0] for path in olefile.OleFileIO(io.BytesIO(data)).listdir()}
    for name, rule in formats.items():
        if (
            names.intersection(rule.get("zip", rule.get("ole", ())))
            or ("mimetype" in rule and mimetype.startswith(rule["mimetype"]))
            or ("signature" in rule and re.match(rule["signature"].encode(), data, re.DOTALL))
            or name == "text"
        ):
            reading.document.format = name
            import_module(f"stages.convert.{rule['reader']}").read(data, reading)
            return
