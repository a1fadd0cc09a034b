"""Where things are: the home folder, and the files of a project in it."""

import hashlib
import os
import re
import unicodedata

from memorise.store.files import path_to_text
from stages.common.errors import UsageError

_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,47}")


def home_folder() -> str:
    if chosen := os.environ.get("MEMORISE_HOME"):
        return os.path.abspath(os.path.expanduser(chosen))
    import platformdirs

    return platformdirs.user_data_dir("memorise", appauthor=False)


def projects_folder() -> str:
    return os.path.join(home_folder(), "projects")


def make_private_folder(path: str) -> None:
    """Create a folder and its missing parents, each for its user alone."""
    if not os.path.isdir(path):
        if os.path.dirname(path) != path:  # a drive that is not there is its own parent
            make_private_folder(os.path.dirname(path))
        os.makedirs(path, 0o700, exist_ok=True)


class Project:
    """The paths of one project. Creating this object touches nothing."""

    def __init__(self, name: str, folder: str | None = None) -> None:
        if not name.strip():
            raise UsageError("A project's name cannot be empty. Give one, or leave it out for `default`.")
        self.name = unicodedata.normalize("NFC", path_to_text(name))
        self.folder = folder or os.path.join(projects_folder(), _folder_name(self.name))
        self.settings = self._file("project.json")
        self.memory = self._file("memory.json")
        self.packs = self._file("packs")
        self.catalog = self._file("catalog")
        self.blobs = self._file("blobs")  # of format 1
        self.tables = self._file("tables")  # a cache
        self.lock = self._file("lock")
        self.temporary = self._file("tmp")
        self.build = self._file("build")  # everything in here can be made again
        # A reset moves the first stage's manifest here until the next digest, to keep the retained documents.
        self.cleared = self.build_file("cleared.json")

    def target(self, stage: str) -> str:
        return self.build_file(f"{stage}.manifest.json")

    def cache(self, stage: str) -> str:
        return self.build_file(f"{stage}.ledger.jsonl")

    def build_file(self, name: str) -> str:
        return os.path.join(self.build, name)

    @property
    def hashes(self) -> str:
        """The cache of the source files' hashes."""
        return self.build_file("hashes.json")

    def exists(self) -> bool:
        return any(map(os.path.exists, (self.settings, self.memory, self.catalog, self.blobs)))

    @property
    def flag(self) -> str:
        """What to add to a command in a message, so that it means this project."""
        import shlex

        return "" if self.name == "default" else f" --project {shlex.quote(self.name)}"

    def _file(self, name: str) -> str:
        return os.path.join(self.folder, name)


def _folder_name(name: str) -> str:
    """Safe on every file system, and different for names that differ only in case."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    readable = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:32]
    return f"{readable or 'project'}+{hashlib.sha256(name.encode()).hexdigest()[:16]}"
