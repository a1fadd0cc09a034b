"""Makes the names of members safe to use as relative paths on any system, and unique."""

import re
import unicodedata
from collections import Counter
from posixpath import splitext

from stages.common.document import Member

_FORBIDDEN = re.compile('[\x00-\x1f\x7f<>:"|?*\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_BYTES = 200  # file systems allow 255, and converting adds a suffix
_LONGEST_SUBJECT = 60  # characters


def tidy_names(members: list[Member]) -> None:
    """Rename in place. Of two names that differ only in case, or not at all, the later gets a number."""
    if len(members) == 1 and not members[0].name:
        return
    names = [safe_path(member.name) for member in members]
    # A member that is itself an archive becomes a folder, so it cannot share a name with one.
    taken = {name[: slash.start()].casefold() for name in names for slash in re.finditer("/", name)}
    repeats: Counter[str] = Counter()
    for member, name in zip(members, names, strict=True):
        stem, suffix = splitext(name)
        member.name = name
        while member.name.casefold() in taken:
            repeats[name.casefold()] += 1
            member.name = f"{stem} ({repeats[name.casefold()] + 1}){suffix}"
        taken.add(member.name.casefold())


def dated_name(date: str, subject: str) -> str:
    """A name, without a suffix, for a mail or a conversation. `date` counts if it starts the ISO way."""
    day = re.match(r"\d{4}-\d\d-\d\d", date)
    subject = re.sub(r'[\s<>:"|?*/\\]+', " ", subject).strip()
    return safe_name(f"{day[0] if day else 'undated'} {subject[:_LONGEST_SUBJECT]}")


def safe_path(name: str) -> str:
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:(?=[/\\])", "", name[-2000:]))
    return "/".join(filter(None, map(safe_name, parts))) or "unnamed"


def safe_name(name: str) -> str:
    """One safe component of a path. A name of only dots and spaces, such as "..", becomes empty."""
    name = unicodedata.normalize("NFC", _FORBIDDEN.sub("_", name)).strip().rstrip(". ")
    name = name.replace("/", "_").replace("\\", "_")
    if len(name.encode()) > _LONGEST_BYTES:
        suffix = splitext(name)[1][:10]
        name = name.encode()[: _LONGEST_BYTES - len(suffix.encode())].decode(errors="ignore").rstrip(". ")
        name += suffix.rstrip(". ")
    return f"_{name}" if _DEVICE.match(name) else name
