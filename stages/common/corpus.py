"""A corpus is every document's artifacts, by content hash. Corpus stages and recall read one."""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, TypeVar

from stages.common.codec import content_hash, decode
from stages.common.rulebook import Rules

T = TypeVar("T")
Piece = Callable[[list[bytes], Rules], bytes]
"""A module-level function from some artifacts to a new one, which the build can cache and run in a worker."""


class Blobs(Protocol):
    """Bytes, named by their content hash."""

    def get(self, name: str) -> bytes: ...

    def view(self, name: str) -> memoryview:
        """Like `get`, but a large blob on disk is mapped rather than read."""

    def put(self, data: bytes) -> str: ...


class LooseBlobs(dict[str, bytes]):
    """Blobs held in memory."""

    def get(self, name: str) -> bytes:  # type: ignore[override]
        return self[name]

    def view(self, name: str) -> memoryview:
        return memoryview(self[name])

    def put(self, data: bytes) -> str:
        name = content_hash(data)
        self[name] = data
        return name


class Corpus:
    """Documents are numbered by their position in `docs`, which depends on their names and content alone.

    A corpus stage is a function `(pile, rules) -> {name: output}`. Later stages, and readers of the
    memory, find each of its outputs as "stage/name".
    """

    def __init__(
        self,
        docs: Sequence[str],
        artifacts: Mapping[str, Sequence[str]],
        outputs: Mapping[str, str],
        blobs: Blobs,
    ) -> None:
        self.docs = docs  # paths relative to their source; two sources may hold the same path
        self.artifacts = artifacts  # document stage -> the hash of each document's artifact
        self.outputs = outputs
        self.blobs = blobs

    def artifact(self, stage: str, document: int, kind: type[T]) -> T:
        return decode(self.blobs.get(self.artifacts[stage][document]), kind)

    def output(self, name: str, kind: type[T]) -> T:
        return decode(self.blobs.view(self.outputs[name]), kind)

    def stored(self, output: bytes | str) -> str:
        """The hash of a stage's output, which is given as bytes or as a hash that `map` returned."""
        return output if isinstance(output, str) else self.blobs.put(output)

    def shards(self, stage: str, size: int) -> list[list[int]]:
        """The documents in groups of `size` at most, give or take duplicates, by their artifacts' hashes.

        An edit changes two groups at most, unless it makes one split or join; a rename changes none.
        """
        hashes = self.artifacts[stage]

        def split(documents: list[int], bit: int) -> list[list[int]]:
            if len(documents) <= size or hashes[documents[0]] == hashes[documents[-1]]:
                return [documents] if documents else []
            half = bisect(documents, 0, key=lambda at: int(hashes[at][bit // 4], 16) >> (3 - bit % 4) & 1)
            return split(documents[:half], bit + 1) + split(documents[half:], bit + 1)

        return split(sorted(range(len(hashes)), key=hashes.__getitem__), 0)

    def map(self, piece: Piece, groups: Sequence[Sequence[str]], rules: Rules) -> list[str]:
        """The hash of `piece`'s result for each group of blobs. A digest caches these, and uses all cores."""
        return [self.blobs.put(piece([self.blobs.get(name) for name in group], rules)) for group in groups]
