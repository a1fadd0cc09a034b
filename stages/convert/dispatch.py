"""Recognises a file by its content, and hands it to the reader that `rules/formats.yaml` names."""

import io
import re
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from stages.common.errors import UnreadableError
from stages.common.rulebook import Rules
from stages.convert.decoding import as_text, without_wide_encoding
from stages.convert.limits import exceeded
from stages.convert.reading import Reading

used_readers: set[str] = set()  # the build reads a file again only when one of its readers has changed
_HEAD = 1 << 16  # signatures are matched against this many bytes at the start
# A key file must also start like one, so that a manual that only shows a key is still read.
_KEY_FILE = re.compile(
    r'-----BEGIN |Bag Attributes|PuTTY-User-Key|# created: |AGE-|\{\s*"type":\s*"service_a'
)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY|^Private-Lines:|^AGE-SECRET-KEY-", re.MULTILINE
)


class _Contents(NamedTuple):
    """What a zip or OLE file holds, which tells apart formats such as docx and xlsx."""

    kind: str = ""  # "zip" or "ole"
    names: frozenset[str] = frozenset()
    mimetype: str = ""
    expanded_bytes: int = 0


def read_into(data: bytes, reading: Reading) -> None:
    """Recognise `data`, set the document's format, and read it."""
    if _read_by_extension(data, reading):
        return
    data = without_wide_encoding(data)
    contents = _contents(data)
    name = _format_of(data, contents, reading.rules)
    if not name:
        text = as_text(data)
        if text is None:
            _reader("markitdown").read_unknown(data, reading)
        else:
            read_text_into(text, reading)
        return
    rule = reading.rules["formats"]["formats"][name]
    if "refuse" in rule:
        raise UnreadableError(f"The file is {rule['refuse']}", rule["remedy"], "unsupported")
    if contents.expanded_bytes > reading.rules["limits"]["expanded_bytes"]:
        raise exceeded("expanded_bytes", "Unpacked, the file", reading.rules)
    reading.document.format = name
    reader_of(rule, reading).read(data, reading)


def read_text_into(text: str, reading: Reading) -> None:
    """Offer decoded text to the readers of text formats, until one takes it."""
    head = text[:_HEAD].lstrip()
    if not head and text.isspace():
        raise UnreadableError("The file holds only white space", "Nothing needs doing", "empty")
    _refuse_private_key(head, reading.rules)
    hint = reading.hint.partition(" ")[0]
    for name, rule in reading.rules["formats"]["text_formats"].items():
        always = "starts" not in rule and "hint" not in rule
        if always or rule.get("hint") == hint or ("starts" in rule and re.match(rule["starts"], head, re.S)):
            reading.document.format = name
            if reader_of(rule, reading).read(text, reading):
                return


def reader_of(rule: dict[str, Any], reading: Reading) -> Any:
    return _reader(reading.rules["formats"]["reader_aliases"].get(rule["reader"], rule["reader"]))


def _reader(name: str) -> Any:
    used_readers.add(f"stages.convert.{name}")
    return import_module(f"stages.convert.{name}")


def _read_by_extension(data: bytes, reading: Reading) -> bool:
    """Let MarkItDown read a file whose extension a rule sends to it, or one of its plugins accepts."""
    route, _, extension = reading.hint.partition(" ")
    if route not in ("markitdown", "plugin"):
        return False
    head = as_text(without_wide_encoding(data[:_HEAD])) or ""
    _refuse_private_key(head.lstrip(), reading.rules)
    if route == "markitdown":
        _reader("markitdown").read(data, reading, extension)
        return True
    reading.hint = ""  # for our own readers, should no plugin accept it
    return bool(_reader("markitdown").offer(data, reading, extension))


def _refuse_private_key(head: str, rules: Rules) -> None:
    if _KEY_FILE.match(head) and _PRIVATE_KEY.search(head) and rules["formats"]["withhold"]["credential"]:
        raise UnreadableError(
            "The file is a private key",
            "To digest credentials, set `rules: {formats: {withhold: {credential: false}}}` in memorise.yaml",
            "unsupported",
        )


def _format_of(data: bytes, contents: _Contents, rules: Rules) -> str:
    for name, rule, signature in _signatures(rules):
        if signature and signature.match(data, 0, _HEAD):
            return name
        if contents.kind and (
            contents.names.intersection(rule.get(contents.kind, ()))
            or ("mimetype" in rule and contents.mimetype.startswith(rule["mimetype"]))
        ):
            return name
    return ""


@cache
def _signatures(rules: Rules) -> list[tuple[str, dict[str, Any], re.Pattern[bytes] | None]]:
    """A user's own formats come first, or a shipped catch-all such as "zip" would match before them."""
    shipped = Rules()["formats"]["formats"]
    return [
        (name, rule, re.compile(rule["signature"].encode(), re.DOTALL) if "signature" in rule else None)
        for name, rule in sorted(rules["formats"]["formats"].items(), key=lambda item: item[0] in shipped)
    ]


def _contents(data: bytes) -> _Contents:
    if data.startswith(b"PK"):
        return _zip_contents(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        import olefile

        with olefile.OleFileIO(io.BytesIO(data)) as compound:
            return _Contents("ole", frozenset(entry.name.lower() for entry in compound.root.kids))
    return _Contents()


def _zip_contents(data: bytes) -> _Contents:
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            names = frozenset(name.lower().replace("\\", "/").lstrip("/") for name in package.namelist())
            size = sum(entry.file_size for entry in package.infolist())
            if "mimetype" not in package.namelist():
                return _Contents("zip", names, "", size)
            with package.open("mimetype") as entry:
                return _Contents("zip", names, entry.read(200).decode("latin-1").strip(), size)
    except Exception:  # the zip reader will salvage it, or say what is wrong
        return _Contents()
