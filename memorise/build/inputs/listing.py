"""Walking the sources: which files there are, and which are left out and why."""

import os
import stat
import sys
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from memorise.build.config import Config
from memorise.build.inputs import marks
from memorise.build.inputs.ignoring import IGNORE_FILE, Ignore, ignore_file, ignoring, is_ignored
from memorise.build.inputs.sources import is_present, real_folder, source_names
from memorise.build.jobs import unavailable
from memorise.store.files import Stamp, is_within, stamp_of, text_to_path
from memorise.store.home import home_folder
from memorise.store.output import MARKER, written_in
from memorise.store.settings import Source
from stages.common.document import Problem
from stages.common.rulebook import Rules
from stages.common.text.decoding import decode_text
from stages.convert.names import hint_for, is_digestible, withheld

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
_MARKED_HIDDEN = Problem("The system marks it as hidden", _WITHHELD["hidden"].remedy, "unsupported")
EVICTED = Problem("It is only in the cloud for now", "Download it, then digest again", "unavailable")
_PASSWORDS = Problem("It was given as a password file", "Keep it outside the documents", "unsupported")
_OWN_OUTPUT = Problem(
    "The files that it lists were written by memorise, and are left out",
    "To digest them too, delete it",
    "unsupported",
)
MISSING = Problem(
    "The source is missing for now",
    "Plug it in again, say where it is now with `memorise move`, or drop it with `memorise remove`",
    "unavailable",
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
    packages: dict[str, str] = field(default_factory=dict)  # the folders passed by: path -> kind
    stamps: dict[str, Stamp] = field(default_factory=dict)  # of `files`, by path
    hollow: list[File] = field(default_factory=list)  # sources and evicted folders that show no document
    mounts: list[File] = field(default_factory=list)  # folders that are another disk or a share

    @property
    def passed_by(self) -> dict[str, int]:
        return dict(sorted(Counter(self.packages.values()).items()))


class _Folder(NamedTuple):
    """A folder that is still to be listed."""

    path: str
    prefix: str  # the beginning of its files' docs
    ignores: list[Ignore]
    places: frozenset[int]  # the glob positions reached
    beside: Collection[str] = ()  # the names in the folder above
    device: int = 0  # of the folder above
    named: bool = False  # it is, or lies in, a package that the user named


def list_sources(
    sources: Sequence[Source], config: Config, rules: Rules, password_files: Sequence[str] = ()
) -> Listing:
    """A file that several sources reach belongs to the outermost."""
    listing = Listing()
    names = source_names(source.folder for source in sources)
    ignores = ignoring("", config.exclude, f"{config.path}: exclude")
    if config.path:
        ignores += ignore_file("", config.folder)
    secret = set(map(text_to_path, password_files))
    for source in sorted(sources, key=lambda source: (len(source.folder), source.path)):
        _Walk(source, names[source.folder], rules, listing, secret).run(ignores)
        listing.packages.pop(text_to_path(source.folder), None)
    listing.left_out = [file for file in dict.fromkeys(listing.left_out) if file.path not in listing.stamps]
    return listing


def refusal(name: str, rules: Rules) -> Problem | None:
    """Why a file of this name is not read. In an archive, the name may have folders in it."""
    for part in name.split("/"):
        if reason := withheld(part, rules):
            return _WITHHELD[reason]
    return None if is_digestible(part, rules) else _NO_TEXT


class _Walk:
    """One source's folder, depth first and without recursion."""

    def __init__(self, source: Source, name: str, rules: Rules, listing: Listing, secret: set[str]) -> None:
        self.source, self.root, self.name = source, source.path, name
        self.rules, self.listing, self.secret = rules, listing, secret
        self.folder = text_to_path(source.folder)
        self.glob = text_to_path(source.glob).split("/") if source.glob else []
        self.own_output = {real_folder(home_folder())}
        self.heeds_flags = marks.HAS_FLAGS and rules["formats"]["withhold"]["hidden"]
        self.by_extension = cache(self._by_extension)  # a pile has many files and few extensions
        self.lives = False  # whether any document has shown itself

    def run(self, ignores: list[Ignore]) -> None:
        if not is_present(self.source):
            self._leave_out(doc_name(text_to_path(self.source.file)) or ".", text_to_path(self.root), MISSING)
        elif self.source.file:
            self._named_file(text_to_path(self.source.file))
        else:
            pending = [_Folder(self.folder, "", ignores, frozenset([0]))]
            while pending:
                pending += self._folder(pending.pop())
            if not self.lives:
                self.listing.hollow.append(File(self.root, self.name, ".", self.folder))

    def _named_file(self, name: str) -> None:
        path, problem = os.path.join(self.folder, name), refusal(name, self.rules)
        if not os.path.isfile(path):
            self._leave_out(doc_name(name), path, _NO_FILE)
        elif problem and problem is not _WITHHELD["hidden"]:
            self._leave_out(doc_name(name), path, problem)
        else:
            self._add(doc_name(name), path, hint_for(name, self.rules), os.stat(path))

    def _folder(self, folder: _Folder) -> list[_Folder]:
        """List a folder's files and return its subfolders."""
        path, prefix, ignores, places, _, _, named = folder
        here = File(self.root, self.name, prefix.rstrip("/") or ".", path)
        try:
            entries = {entry.name: entry for entry in os.scandir(path)}
            if not named and (kind := self._package_kind(folder, entries)):
                named = not prefix or os.path.basename(path) in self.glob
                if not named:
                    self.listing.packages[path] = kind
                    return []
            if entries.pop(IGNORE_FILE, None):
                ignores = ignores + ignore_file(prefix, path)
            if entries.pop(MARKER, None):
                self._note_own_output(path, set(entries))
            status = os.stat(path)
        except OSError as error:
            self._leave_out(here.doc, path, unavailable(error))
            return []
        device = status.st_dev
        if (device != folder.device) if prefix else os.path.ismount(path):
            self.listing.mounts.append(here)
        if not entries and marks.is_evicted(status):  # not even the names of its files are here
            self.listing.hollow.append(here)
        for stub, name in marks.stubbed(entries).items():
            entries.setdefault(name, entries.pop(stub))
        subfolders = []
        for name, doc in _doc_names(sorted(entries)).items():
            entry, doc = entries[name], prefix + doc
            is_folder = entry.is_dir(follow_symlinks=False) and not _is_link(entry)
            reached = _advance(self.glob, places, name) if self.glob else places
            if self.glob and not (reached if is_folder else len(self.glob) in reached):
                self.lives = self.lives or not (is_folder or refusal(name, self.rules))
            elif entry.path in self.own_output:
                continue
            elif ignores and is_ignored(ignores, doc + "/" * is_folder):
                self.listing.excluded += 1
            elif self._take(entry, name, doc, is_folder):
                subfolders.append(_Folder(entry.path, doc + "/", ignores, reached, entries, device, named))
        return subfolders

    def _package_kind(self, folder: _Folder, names: Collection[str]) -> str:
        if not self.rules["sources"]["pass_by"]:
            return ""
        return marks.package_kind(os.path.basename(folder.path), names, folder.beside, self.rules)

    def _take(self, entry: os.DirEntry[str], name: str, doc: str, is_folder: bool) -> bool:
        """Add a file, or say why it is left out. True for a folder that is to be listed."""
        path = entry.path
        problem, hint = (None, "") if is_folder else self.by_extension(name[name.rfind(".") :])
        if reason := withheld(name, self.rules):
            problem = _WITHHELD[reason]
        if name != entry.name:
            path, problem = path.removesuffix(entry.name) + name, problem or EVICTED
        try:
            if not problem and self.heeds_flags and marks.is_hidden(entry.stat(follow_symlinks=False)):
                problem = _MARKED_HIDDEN
            if not (problem or is_folder or entry.is_file(follow_symlinks=False)):
                problem = self._link_objection(entry)
            if not problem:
                if not is_folder:
                    self._add(doc, path, hint, entry.stat())
                return is_folder
        except OSError as error:
            problem = unavailable(error)
        self._leave_out(doc, path, problem)
        return False

    def _by_extension(self, ending: str) -> tuple[Problem | None, str]:
        return None if is_digestible(ending, self.rules) else _NO_TEXT, hint_for(ending, self.rules)

    def _link_objection(self, entry: os.DirEntry[str]) -> Problem | None:
        if not _is_link(entry):
            return _NO_FILE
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

    def _add(self, doc: str, path: str, hint: str, status: os.stat_result) -> None:
        stamps = self.listing.stamps
        if self.secret and os.path.realpath(path) in self.secret:
            self._leave_out(doc, path, _PASSWORDS)
        elif marks.HAS_FLAGS and marks.is_evicted(status):
            self._leave_out(doc, path, EVICTED)
        else:
            self.lives = self.lives or status.st_size > 0
            if path not in stamps:
                stamps[path] = stamp_of(status)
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


def doc_name(name: str) -> str:
    """A file's name as a doc, spelt the same on every system and under any locale."""
    if name.isascii():
        return name
    try:
        return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8"))
    except UnicodeDecodeError:
        return decode_text(os.fsencode(name))


def _doc_names(names: list[str]) -> dict[str, str]:
    """Two names that differ only in their encoding stay two documents."""
    if "".join(names).isascii():
        return dict(zip(names, names, strict=True))
    docs: dict[str, str] = {}
    for name in names:
        doc, copies = doc_name(name), 1
        while doc in docs:
            copies += 1
            doc = f"{doc_name(name)} ({copies})"
        docs[doc] = name
    return {name: doc for doc, name in docs.items()}
