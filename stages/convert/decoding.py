"""Bytes to text, in whatever encoding. Nothing is normalised: Bijoy needs every character as it is."""

import codecs
import re
from contextlib import suppress

from stages.common.rulebook import Rules

_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Programs that declare the left one write the right one, which has more characters. Browsers agree.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
}
_DECLARATION = re.compile(
    rb"""(?:<\?xml[^>]{0,80}encoding|<meta[^>]{0,200}charset|^#[^\n]{0,40}coding)\s*[=:]\s*["']?([\w.:-]+)""",
    re.IGNORECASE | re.MULTILINE,
)
_SAMPLE = 1 << 16
_CONTROLS = re.compile("[\x00-\x06\x10-\x19\x1c-\x1e]")  # those that text has no use for
_NOT_WESTERN = re.compile(r"[^\x00-\x7f]{4}|[A-Za-zÀ-ÿ][^\x00-\x7fÀ-ÖØ-öø-ÿŠšŒœ’´–—…\xa0\xad·]+[A-Za-zÀ-ÿ]")
# Within a word: Bijoy's vowel signs and phalas, beside letters that other languages do not put there.
_BIJOY_SIGN = re.compile(
    rb"(?<![\x81-\x85\x89-\x9f])[\x86\x87][A-Za-z`_]|[A-Za-z`_][\xa8\xa9]|[cM]\xd6|[B-Z_`\xa0-\xbf]v(?![aeio\xc0-\xff])"
    rb"|w[A-Z`]|v[A-Z]|[bgjmq]v$"
)
_ESCAPED_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


def without_wide_encoding(data: bytes) -> bytes:
    """UTF-16 and UTF-32 with a byte order mark as UTF-8, so that signatures can be looked for."""
    for mark, encoding in _WIDE_MARKS:
        if data.startswith(mark):
            text = data.decode(encoding, "replace")
            if text.count("\ufffd", 0, _SAMPLE) <= 1 + min(len(text), _SAMPLE) // 200:
                return text.encode()
    return data


def as_text(data: bytes, rules: Rules) -> str | None:
    """A whole file's text with "\\n" for every line ending, or None if it is not text."""
    sample = data[:4096].rstrip(b"\0")  # some programs pad their files
    text = _unlike_ascii(data) if _CONTROLS.search(sample.decode("latin-1")) else None
    if text is None:
        if not sample or _is_binary(sample.decode("latin-1")):
            return None
        declared = None if data.isascii() else _DECLARATION.search(sample)
        text = decode(data, rules, declared[1].decode() if declared else "")
    text = text.rstrip("\0\x1a")
    return None if _is_binary(text[:4096]) else unix_lines(text)


def unix_lines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decode(data: bytes, rules: Rules, declared: str = "") -> str:
    """Valid UTF-8 outranks a declaration, which is often wrong; a declaration outranks a guess."""
    declared = _codec(declared)
    if declared.startswith(("utf-16", "utf-32")) and b"\0" not in data:
        declared = ""
    if b"\x1b$" in data and data.isascii() and not declared.startswith("iso2022"):
        declared = "iso2022_kr" if b"\x1b$)C" in data else "iso2022_jp_ext"
    passes_for_utf8 = declared.startswith(("utf-16", "utf-32", "utf-7", "iso2022", "hz"))
    for encoding in (declared, "utf-8") if passes_for_utf8 else ("utf-8", declared):
        with suppress(UnicodeError, LookupError):
            return data.decode(encoding).lstrip("\ufeff")
    # UTF-8 that was cut short or had Windows text pasted into it.
    mixed = data.decode("utf-8", "surrogateescape")
    stray = len(data) - len(mixed.encode(errors="ignore"))
    sound = len(mixed) - len(mixed.encode("ascii", "ignore")) - stray
    if sound > stray * 2 or data.startswith(codecs.BOM_UTF8):
        return mixed.translate(_ESCAPED_BYTES).lstrip("\ufeff")
    if declared and declared != "utf-8":
        text = _decode_leniently(data, declared)
        if text.count("\ufffd") * 100 < len(text):
            return text
    return _decode_leniently(data, guess_encoding(data, rules))


def guess_encoding(data: bytes, rules: Rules, usual: str = "cp1252") -> str:
    """The likeliest encoding of text that is not UTF-8."""
    sample = _telling_sample(data)
    if _is_bijoy(sample):
        return "cp1252"
    import chardet

    settings = rules["formats"]["encodings"]
    scores: dict[str, float] = {}
    for guess in chardet.detect_all(sample, ignore_threshold=True, prefer_superset=True, compat_names=False):
        if guess["encoding"]:
            weight = 1 if guess["encoding"] in settings["common"] else settings["rare_weight"]
            scores.setdefault(guess["encoding"], guess["confidence"] * weight)
    best = max(scores, key=scores.__getitem__, default=usual)
    if scores.get(best, 0) < settings["unsure"] and not _NOT_WESTERN.search(sample.decode(usual, "replace")):
        return usual
    return _codec(best) or usual


def _telling_sample(data: bytes) -> bytes:
    """Whole lines around the bytes that are not ASCII, which may be few and far into the file."""
    if len(data) <= 2048:
        return data
    pieces: list[bytes] = []
    size = end = 0
    high = re.compile(rb"[\x80-\xff]")
    while size < _SAMPLE and (found := high.search(data, end)):
        start = max(end, found.start() - 100, data.rfind(b"\n", end, found.start()))
        line_end = data.find(b"\n", found.start(), found.start() + _SAMPLE)
        end = line_end if line_end >= 0 else found.start() + _SAMPLE
        pieces.append(data[start:end])
        size += end - start
    return b"".join(pieces) or data[:_SAMPLE]


def _is_bijoy(sample: bytes) -> bool:
    """Its words are mostly ASCII, poor in "a" and "o", and have signs where no language does."""
    words = re.findall(rb"[A-Za-z`_^~&\x80-\xff]+", sample)
    unusual = [word for word in words if not word.isascii()]
    joined = b"".join(unusual)
    letters = len(re.findall(rb"[A-Za-z`_]", joined))
    if letters * 2 < len(joined) or sum(map(joined.count, b"ao")) * 4 > letters:
        return False
    return 2 * sum(bool(_BIJOY_SIGN.search(word)) for word in words) >= len(unusual)


def _unlike_ascii(data: bytes) -> str | None:
    """The text, if it is in UTF-16 or UTF-32 without a byte order mark, or in a mainframe's EBCDIC."""
    import chardet

    encoding = chardet.detect(data[:_SAMPLE], compat_names=False)["encoding"]
    if not encoding or b"A".decode(encoding, "replace") == "A":
        return None
    return data.decode(encoding, "replace").replace("\x85", "\n")


def _is_binary(sample: str) -> bool:
    return len(_CONTROLS.findall(sample)) * 50 > len(sample) + 50


def _decode_leniently(data: bytes, encoding: str) -> str:
    if encoding == "cp1252":
        return data.decode("ascii", "surrogateescape").translate(_ESCAPED_BYTES)
    return data.decode(encoding, "replace")


def _codec(label: str) -> str:
    """Python's name for a character set, or "" if it knows none."""
    label = re.sub(r"^x-|-[ie]$", "", label.strip().lower()).replace("windows-874", "cp874")
    try:
        name = codecs.lookup(label).name
        b"a".decode(name, "replace")  # refuses the codecs that are not for text, such as "hex"
    except (LookupError, ValueError):
        return ""
    return "" if "escape" in name or name == "punycode" else _SUPERSETS.get(name, name)
