"""The files and modules that a fact names, and whether the project still has them.

Nothing outside the project is ever looked at, whether `..`, an absolute path or a link leads there.
"""

import os
import posixpath
import re
import sys
from collections import defaultdict
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Literal, NotRequired, TypedDict

from memorise.notes.entries.parsing import without_code_blocks
from memorise.notes.entries.wording import CODE_SPAN, unadorned
from memorise.notes.graduation import git
from memorise.notes.matching.details import URL
from memorise.notes.matching.word_lists import any_of, word_lists_of
from memorise.notes.notebook import Notebook, is_inside

Status = Literal["valid", "moved", "broken", "outside", "ignored"]
_TOKEN = re.compile(r"(?:[\w@~$%*+.:<>{}|/\\-]|(?<=/)[(\[][\w.-]+[)\]])+", re.ASCII)
_WIDE_TOKEN = re.compile(_TOKEN.pattern)  # in a code span, letters of any script belong to the path
_PLACE = re.compile(r"(?<=..):.*")  # as in cli.py:12 and test_cli.py::test_help
_MODULE = re.compile(r"[a-z_]\w*(?:\.[A-Za-z_]\w*)+")
_CALLED_MODULE = re.compile(r"\bmodule `([\w.]+)`|`([\w.]+)` module\b")
_PLACEHOLDER = re.compile(r"[<>{}$%|]|\.\.\.|YYYY|\bpath/to/")
_PRODUCT = re.compile(r"[A-Z]\w*\.js")  # in prose; in a code span it is a file
_PACKAGE = re.compile(r"@[\w-]+/[\w.-]+(?<!\.md)$|[\w-]+\.(?:com|org|io|dev|net)/")
_VERSIONED = re.compile(r"(?<![\w@/.-])[\w@/.-]+@(?:[\^~v]?\d|latest)\S*")  # a package, as in left-pad@1.3
_AROUND = 60  # characters before and after a path, in which it may be said not to exist
_LINKS = 40  # symbolic links followed in one path, as on Linux


class Citation(TypedDict):
    path: str
    status: Status  # "ignored": missing, but git ignores it, so it may well be generated
    moved_to: NotRequired[str]


class Project:
    def __init__(self, root: str, book: Notebook) -> None:
        self.root, self._notes = root, book.path
        self._settings, self._endings = book.rules["notes_facts"], word_lists_of(book.rules).file_endings
        self._absent = {side: any_of(patterns) for side, patterns in self._settings["absent"].items()}

    def citations(self, text: str) -> list[Citation]:
        """The paths and modules that a text names outside code blocks, which hold only examples."""
        found: dict[str, Status | None] = {}
        prose = unadorned(without_code_blocks(text))
        modules = {before or after for before, after in _CALLED_MODULE.findall(prose)}
        for number, part in enumerate(CODE_SPAN.split(prose)):
            quoted = bool(number % 2)
            for token in (_WIDE_TOKEN if quoted else _TOKEN).findall(URL.sub(" ", _VERSIONED.sub(" ", part))):
                token = _PLACE.sub("", token.replace("\\", "/")).rstrip(".:")
                if _PACKAGE.match(token) and not self.has(token.removeprefix("@")):
                    continue
                token = token.removeprefix("@")
                if token not in found and ("." in token or "/" in token) and not _PLACEHOLDER.search(token):
                    found[token] = self._status(token, quoted)
                    if not found[token] and token in modules and self._is_ours(token):
                        found[token] = "broken"
        cited = (self._citation(path, status, prose) for path, status in found.items() if status)
        return [citation for citation in cited if citation]

    def _citation(self, path: str, status: Status, prose: str) -> Citation | None:
        """A missing path may be a package's name, be meant to be missing, or have moved."""
        if status != "broken":
            return {"path": path, "status": status}
        before, _, after = prose.partition(path)
        absent = self._absent["before"].search(before[-_AROUND:]) or self._absent["after"].match(
            after[:_AROUND]
        )
        if absent or self._is_package(path):
            return None
        if new := self._new_place(path.removeprefix("./").strip("/")):
            return {"path": path, "status": "moved", "moved_to": new}
        return {"path": path, "status": status}

    def _is_package(self, path: str) -> bool:
        top = path.split("/")[0]
        names = {top, top.removesuffix(".js")} & self._dependencies
        return bool(top) and not self.has(top) and (bool(names) or top.lower() in self._settings["packages"])

    def _new_place(self, path: str) -> str | None:
        """Where git saw a file or folder go; or else the only one of that name, if the name says anything."""
        name = posixpath.basename(path)
        places = {new for old, new in self._renames.items() if f"/{old}".endswith(f"/{path}")} or {
            new.removesuffix(old[len(path) :])
            for old, new in self._renames.items()
            if old.startswith(f"{path}/") and new.endswith(old[len(path) :])
        }
        if not places and name.partition(".")[0].lower() not in self._settings["common_names"]:
            places = set(self._tree[1].get(name, ()))
        return next(iter(places)) if len(places) == 1 and all(map(self.has, places)) else None

    @cached_property
    def _renames(self) -> dict[str, str]:
        return git.renames(self.root)

    @cached_property
    def _dependencies(self) -> set[str]:
        """The names that package.json gives a version."""
        return set(re.findall(r'"([\w.-]+)"\s*:\s*"[~^>=]*\d', self._read("package.json")))

    def files(self) -> list[str]:
        return self._tree[0]

    def folders_in(self, text: str) -> list[str]:
        """The project's folders that a text names."""
        paths = [posixpath.normpath(c["path"]) for c in self.citations(text) if c["status"] == "valid"]
        return [path for path in paths if os.path.isdir(self.resolve(path) or "")]

    def resolve(self, path: str) -> str | None:
        """The real path, if it and every link on the way stay inside the project."""
        pending, here, links = self._parts(path), self.root, 0
        while pending:
            part = pending.pop(0)
            there = os.path.dirname(here) if part == ".." else os.path.join(here, part)
            if not is_inside(there, self.root) or links > _LINKS:
                return None
            if os.path.islink(there):
                target = os.readlink(there)
                here = self.root if os.path.isabs(target) else here
                pending, links = self._parts(target) + pending, links + 1
            else:
                here = there
        return here

    def _parts(self, path: str) -> list[str]:
        if os.path.isabs(path) or path.startswith(("/", "~")) or path[1:2] == ":":
            path = os.path.relpath(path, self.root) if is_inside(path, self.root) else ".."
        return [part for part in path.replace(os.sep, "/").split("/") if part not in ("", ".")]

    def has(self, path: str) -> bool:
        real = self.resolve(path)
        return real is not None and os.path.exists(real)

    def _status(self, token: str, quoted: bool) -> Status | None:
        """None if it is no citation at all."""
        stem, _, ending = posixpath.basename(token).rpartition(".")
        is_file = (
            bool(stem.strip("*"))
            and ending in self._endings
            and not (not quoted and _PRODUCT.fullmatch(token))
        )
        if "/" not in token and not is_file:
            return self._module(token) if _MODULE.fullmatch(token) else None
        if is_file and self._is_from_the_root(token):
            token = token[1:]
        top = token.split("/")[0]
        is_folder = token.endswith("/") and top != "" and any(map(str.isalpha, token))
        if not (
            is_file or (is_folder and quoted) or (top.strip(".") and self.has(top) and (quoted or is_folder))
        ):
            return None
        if self.resolve(token) is None:
            return "outside"
        if self.has(token) or self._is_found(token.removeprefix("./").rstrip("/")):
            return "valid"
        if "/" not in token and os.path.isfile(os.path.join(self._notes, token)):
            return None  # another note
        return "ignored" if self._is_ignored(token) else "broken"

    def _is_from_the_root(self, token: str) -> bool:
        """Whether a leading slash stands for the project's folder, as in `/src/app.py`."""
        top = token[1:].partition("/")[0]
        return token.startswith("/") and bool(top) and not is_inside(token, self.root) and self.has(top)

    def _is_found(self, path: str) -> bool:
        """Notes often name a file from some folder within the project, or by a pattern."""
        if "*" in path:
            pattern = "*/" + path.replace("**/", "*").replace("[", "[[]")
            return any(fnmatchcase(f"/{other}", pattern) for other in self.files())
        others = self._tree[1].get(posixpath.basename(path), ())
        return any(f"/{other}".endswith(f"/{path}") and self.has(other) for other in others)

    def _module(self, name: str) -> Status | None:
        """A dotted name is a citation if its first part is a Python package of this project."""
        parts = name.split(".")
        for root in self._settings["source_roots"]:
            folder = posixpath.join(root, parts[0])
            if folder not in self._packages:
                continue
            for part in parts[1:]:
                if self.has(f"{folder}/{part}.py"):
                    return "valid"
                if not self.has(f"{folder}/{part}"):
                    return "valid" if self._mentions(f"{folder}/__init__.py", part) else "broken"
                folder += f"/{part}"
            return "valid"
        return None

    def _is_ours(self, module: str) -> bool:
        """Whether a module whose whole package is gone could have been this project's."""
        top = module.partition(".")[0]
        manifests = " ".join(map(self._read, self._settings["manifests"]))
        outsider = top in sys.stdlib_module_names or re.search(rf"\b{top}\b", manifests, re.IGNORECASE)
        return bool(_MODULE.fullmatch(module)) and not outsider

    def _mentions(self, path: str, name: str) -> bool:
        return bool(re.search(rf"\b{name}\b", self._read(path)))

    def _is_ignored(self, path: str) -> bool:
        from pathspec import GitIgnoreSpec

        try:
            return GitIgnoreSpec.from_lines(self._read(".gitignore").splitlines()).match_file(path)
        except ValueError:  # a pattern that git passes over too
            return False

    def _read(self, path: str) -> str:
        real = self.resolve(path)
        if real is None or not os.path.isfile(real):
            return ""
        with open(real, encoding="utf-8", errors="replace") as file:
            return file.read()

    @cached_property
    def _tree(self) -> tuple[list[str], dict[str, list[str]]]:
        """Every file; and each name -> the files and folders that have it. Links are not followed."""
        files: list[str] = []
        by_name: dict[str, list[str]] = defaultdict(list)
        pending = [""]
        while pending:
            folder = pending.pop()
            try:
                entries = list(os.scandir(os.path.join(self.root, folder)))
            except OSError:
                continue
            for entry in entries:
                by_name[entry.name].append(folder + entry.name)
                if not entry.is_dir(follow_symlinks=False):
                    files.append(folder + entry.name)
                elif entry.name not in self._settings["unsearched"]:
                    pending.append(f"{folder}{entry.name}/")
        return files, by_name

    @cached_property
    def _packages(self) -> set[str]:
        """The folders near the top that hold Python code."""
        modules = (path.split("/")[:-1] for path in self.files() if path.endswith(".py"))
        return {"/".join(folders[:depth]) for folders in modules for depth in (1, 2, 3)}
