"""What the stages made of the notes, kept in the state folder under the hash of what it was made from."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec import Struct

import stages
from memorise.notes.notebook import Notebook
from memorise.store.blobs import BlobFolder
from memorise.store.records import read_if_sound, write_record
from stages.common import rulebook
from stages.common.codec import content_hash
from stages.common.corpus import Corpus, Piece
from stages.common.rulebook import Rules

_STAGE_FOLDERS = ("common", "segment", "extract", "graph", "index", "common/text")


class _Memo(Struct):
    code: str  # a hash of the code and the rules
    names: dict[str, dict[str, str]]  # a kind of work -> a hash of its input -> the blob that it gave


class Cache:
    """Blobs, and the memo of which work gave which. In a dry run, new ones stay in memory."""

    def __init__(self, book: Notebook) -> None:
        self._folder, self._dry_run = os.path.join(book.state, "cache"), book.dry_run
        self._path = os.path.join(self._folder, "memo.json")
        self._stored = BlobFolder(os.path.join(self._folder, "blobs"))
        self._loose: dict[str, bytes] = {}
        self._code = content_hash(repr((_code_stamps(), book.rules.overrides)).encode())
        memo = read_if_sound(self._path, _Memo)
        self._known = memo.names if memo and memo.code == self._code else {}
        self._used: dict[str, dict[str, str]] = {}

    def name(self, work: str, key: str, make: Callable[[], bytes]) -> str:
        """The name of the blob that `make` gives, which is called only if that is not at hand."""
        digest, used = content_hash(key.encode()), self._used.setdefault(work, {})
        if digest not in used:
            known = self._known.get(work, {}).get(digest)
            used[digest] = known if known and known in self._stored else self.put(make())
        return used[digest]

    def distrust(self) -> None:
        self._known = {}
        if not self._dry_run:
            self._stored.prune(())

    def save(self) -> None:
        """Of each kind of work that was done, keep only what was used, so that the cache stays bounded."""
        names = self._still_valid() | self._used
        if not self._dry_run and names != self._known:
            os.makedirs(self._folder, exist_ok=True)
            write_record(self._path, _Memo(self._code, names))
            self._stored.prune({name for blobs in names.values() for name in blobs.values()})

    def _still_valid(self) -> dict[str, dict[str, str]]:
        """Text that has left the notes leaves the cache, also from work that was not done now."""
        live = set(self._used.get("segment", {}).values())
        if live.issuperset(self._known.get("segment", {}).values()):
            return self._known
        keys = {content_hash(name.encode()) for name in live}
        return {"extract": {key: name for key, name in self._known.get("extract", {}).items() if key in keys}}

    def get(self, name: str) -> bytes:
        return self._loose[name] if name in self._loose else self._stored.get(name)

    def view(self, name: str) -> memoryview:
        return memoryview(self.get(name))

    def put(self, data: bytes) -> str:
        if not self._dry_run:
            return self._stored.put(data)
        self._loose[content_hash(data)] = data
        return content_hash(data)


class CachingPile(Corpus):
    """A pile whose shards are worked on only when they have changed."""

    def __init__(
        self, docs: Sequence[str], artifacts: Mapping[str, Sequence[str]], cache: Cache, stage: str
    ) -> None:
        super().__init__(docs, artifacts, {}, cache)
        self._cache, self._stage = cache, stage

    def map(self, piece: Piece, groups: Sequence[Sequence[str]], rules: Rules) -> list[str]:
        def make(group: Sequence[str]) -> bytes:
            return piece([self.blobs.get(name) for name in group], rules)

        work = f"{self._stage}/{piece.__name__}"
        return [self._cache.name(work, " ".join(group), partial(make, group)) for group in groups]


def _code_stamps() -> list[tuple[str, int, int]]:
    """What changes with a new release, or with an edit of the code or of a rule."""
    folders = [os.path.join(os.path.dirname(stages.__file__), name) for name in _STAGE_FOLDERS]
    entries = (
        entry
        for folder in (*folders, rulebook.FOLDER, os.path.dirname(__file__))
        for entry in os.scandir(folder)
    )
    return sorted((e.name, e.stat().st_size, e.stat().st_mtime_ns) for e in entries if e.is_file())
