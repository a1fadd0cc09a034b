"""Walking the sources: which files there are, and which are left out and why."""

import os
import re
import stat
import sys
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import PurePath
from typing import Any, NamedTuple

from memorise.build.config import Config
from memorise.build.inputs.sources import is_present, source_names
from memorise.build.jobs import unavailable
from memorise.store.files import is_within, text_to_path
from memorise.store.home import home_folder
from memorise.store.output import MARKER, written_in
from memorise.store.settings import Source
from stages.common.document import Problem
from stages.common.errors import UsageError
from stages.common.rulebook import Rules
from stages.common.text.decoding import decode_text
from stages.convert.names import hint_for, is_digestible, withheld

IGNORE_FILE = ".memoriseignore"
_RENAME = "To digest it, change `rules: formats` in memorise.yaml"
_OUTSIDE = Problem(
    "It is a link that leads out of the source", "Digest its target as a source", "unsupported"
)
_FOLDER_LINK = Problem("It is a link to a folder of the same source", "Nothing need be done", "unsupported")
_NO_FILE = Problem("It is a device, a pipe or a broken link", "Replace it with a real file", "unsupported")
_NO_TEXT = Problem("This kind of file holds no text", "Add a transcript or description", "unsupported")
_WITHHELD = {
    "hidden": Problem("It is hidden", "Name it as a source of its own to digest it", "unsupported"),
    "credential": Problem("It looks like a credential", _RENAME, "unsupported"),
}
_PASSWORDS = Problem("It was given as a password file", "Keep it outside the documents", "unsupported")
_OWN_OUTPUT = Problem(
    "The files that it lists were written by memorise, and are left out",
    "To digest them too, delete it",
    "unsupported",
)
_MISSING = Problem(
    "The source is missing for now", "Plug it in again, or drop it with `memorise remove`", "unavailable"
)


class File(NamedTuple):
    root: str  # the path of the source that it belongs to
    source: str
    doc: str
    path: str
    hint: str = ""
    problem: Problem | None = None  # why it is not read; with the code "unavailable" it may be a folder


@dataclass
class Listing:
    files: list[File] = field(default_factory=list)
    left_out: list[File] = field(default_factory=list)
    excluded: int = 0  # files and folders that the user's patterns name


class _Ignore(NamedTuple):
    prefix: str  # the folder that the patterns start from, as the beginning of a doc
    spec: Any


def list_sources(
    sources: Sequence[Source], config: Config, rules: Rules, password_files: Sequence[str] = ()
) -> Listing:
    """A file that several sources reach belongs to the outermost."""
    listing = Listing()
    names = source_names(source.folder for source in sources)
    ignores = _ignoring("", config.exclude, f"{config.path}: exclude")
    if config.path:
        ignores += _ignore_file("", config.folder)
    secret = set(map(text_to_path, password_files))
    taken: set[str] = set()
    for source in sorted(sources, key=lambda source: (len(source.folder), source.path)):
        _Walk(source, names[source.folder], rules, listing, taken, secret).run(ignores)
    listing.left_out = [file for file in dict.fromkeys(listing.left_out) if file.path not in taken]
    return listing


def refusal(name: str, rules: Rules) -> Problem | None:
    """Why a file of this name is not read. In an archive, the name may have folders in it."""
    *folders, name = name.split("/")
    for folder in folders:
        if reason := withheld(folder, rules):
            return _WITHHELD[reason]
    return _WITHHELD.get(withheld(name, rules)) or (None if is_digestible(name, rules) else _NO_TEXT)


class _Walk:
    """One source's folder, depth first and without recursion."""

    def __init__(
        self, source: Source, name: str, rules: Rules, listing: Listing, taken: set[str], secret: set[str]
    ) -> None:
        self.source, self.root, self.name = source, source.path, name
        self.rules, self.listing, self.taken, self.secret = rules, listing, taken, secret
        self.folder = text_to_path(source.folder)
        self.glob = text_to_path(source.glob).split("/") if source.glob else []
        self.home = os.path.realpath(home_folder())
        self.own_output: set[str] = set()

    def run(self, ignores: list[_Ignore]) -> None:
        if not is_present(self.source):
            self._leave_out(
                _doc_name(text_to_path(self.source.file)) or ".", text_to_path(self.root), _MISSING
            )
        elif self.source.file:
            self._named_file(text_to_path(self.source.file))
        else:
            pending = [(self.folder, "", ignores, frozenset([0]))]
            while pending:
                pending += self._folder(*pending.pop())

    def _named_file(self, name: str) -> None:
        path, problem = os.path.join(self.folder, name), refusal(name, self.rules)
        if not os.path.isfile(path):
            self._leave_out(_doc_name(name), path, _NO_FILE)
        elif problem and problem is not _WITHHELD["hidden"]:
            self._leave_out(_doc_name(name), path, problem)
        else:
            self._add(_doc_name(name), path)

    def _folder(
        self, folder: str, prefix: str, ignores: list[_Ignore], places: frozenset[int]
    ) -> list[tuple[str, str, list[_Ignore], frozenset[int]]]:
        """List a folder's files and return its subfolders. `places` are the glob positions reached."""
        try:
            entries = {entry.name: entry for entry in os.scandir(folder)}
            if entries.pop(IGNORE_FILE, None):
                ignores = ignores + _ignore_file(prefix, folder)
            if entries.pop(MARKER, None):
                self._note_own_output(folder, set(entries))
        except OSError as error:
            self._leave_out(prefix.rstrip("/") or ".", folder, unavailable(error))
            return []
        subfolders = []
        for name, doc in _doc_names(sorted(entries)).items():
            entry, doc = entries[name], prefix + doc
            is_folder = entry.is_dir(follow_symlinks=False) and not _is_link(entry)
            reached = _advance(self.glob, places, name) if self.glob else places
            wanted = bool(reached) if is_folder else len(self.glob) in reached
            if not wanted or entry.path in self.own_output or entry.path == self.home:
                continue
            if ignores and _is_ignored(ignores, doc + "/" * is_folder):
                self.listing.excluded += 1
            elif problem := self._objection(entry, is_folder):
                self._leave_out(doc, entry.path, problem)
            elif is_folder:
                subfolders.append((entry.path, doc + "/", ignores, reached))
            else:
                self._add(doc, entry.path)
        return subfolders

    def _objection(self, entry: os.DirEntry[str], is_folder: bool) -> Problem | None:
        if is_folder:
            return _WITHHELD.get(withheld(entry.name, self.rules))
        if problem := refusal(entry.name, self.rules):
            return problem
        if not _is_link(entry):
            return None if entry.is_file() else _NO_FILE
        target = os.path.realpath(entry.path)
        if not is_within(target, self.folder):
            return _OUTSIDE
        if not os.path.isfile(target):
            return _FOLDER_LINK if os.path.isdir(target) else _NO_FILE
        return refusal(PurePath(target).relative_to(self.folder).as_posix(), self.rules)

    def _note_own_output(self, folder: str, names: set[str]) -> None:
        written = [text_to_path(name).split("/") for name in written_in(folder)]
        if folder == self.folder:
            # A source that holds only memorise's own output was named on purpose, so it is read.
            others = names - {parts[0] for parts in written}
            if all(withheld(name, self.rules) for name in others):
                return
            if any(parts[0] in names for parts in written):
                self._leave_out(MARKER, os.path.join(folder, MARKER), _OWN_OUTPUT)
        self.own_output.update(os.path.join(folder, *parts) for parts in written)

    def _add(self, doc: str, path: str) -> None:
        if self.secret and os.path.realpath(path) in self.secret:
            self._leave_out(doc, path, _PASSWORDS)
        elif path not in self.taken:
            self.taken.add(path)
            hint = hint_for(doc.rpartition("/")[2], self.rules)
            self.listing.files.append(File(self.root, self.name, doc, path, hint))

    def _leave_out(self, doc: str, path: str, problem: Problem) -> None:
        self.listing.left_out.append(File(self.root, self.name, doc, path, problem=problem))


def _is_link(entry: os.DirEntry[str]) -> bool:
    """Windows's junctions too, which Python takes for plain folders."""
    if sys.platform == "win32" and entry.is_dir(follow_symlinks=False):
        return entry.stat(follow_symlinks=False).st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return entry.is_symlink()


def _advance(glob: list[str], places: frozenset[int], name: str) -> frozenset[int]:
    """The glob positions reached after matching `name`. len(glob) means that the whole glob matched."""
    reached = set()
    for place in places:
        while place < len(glob) and glob[place] == "**":
            reached.add(place)
            place += 1
        if place == len(glob):
            reached.add(place)
        elif fnmatch(name, glob[place]):
            reached.add(place + 1)
    return frozenset(reached)


def _doc_name(name: str) -> str:
    """A file's name as a doc, spelt the same on every system and under any locale."""
    if name.isascii():
        return name
    try:
        return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8"))
    except UnicodeDecodeError:
        return decode_text(os.fsencode(name))


def _doc_names(names: list[str]) -> dict[str, str]:
    """Two names that differ only in their encoding stay two documents."""
    docs: dict[str, str] = {}
    for name in names:
        doc, copies = _doc_name(name), 1
        while doc in docs:
            copies += 1
            doc = f"{_doc_name(name)} ({copies})"
        docs[doc] = name
    return {name: doc for doc, name in docs.items()}


def _ignore_file(prefix: str, folder: str) -> list[_Ignore]:
    path = os.path.join(folder, IGNORE_FILE)
    if not os.path.isfile(path):
        return []
    with open(path, "rb") as file:
        return _ignoring(prefix, decode_text(file.read()).splitlines(), path)


def _ignoring(prefix: str, patterns: list[str], where: str) -> list[_Ignore]:
    if not patterns:
        return []
    from pathspec import GitIgnoreSpec

    try:
        return [_Ignore(prefix, GitIgnoreSpec.from_lines(unicodedata.normalize("NFC", p) for p in patterns))]
    except (ValueError, re.error) as error:
        raise UsageError(f"{where}: {error}. Expected a pattern in gitignore syntax.") from None


def _is_ignored(ignores: list[_Ignore], doc: str) -> bool:
    """As in git, the nearest file with a matching pattern decides."""
    for prefix, spec in reversed(ignores):
        ignored = spec.check_file(doc[len(prefix) :]).include
        if ignored is not None:
            return bool(ignored)
    return False
