"""The build's cache for a caller that runs stages in its own process, without doit, workers or a project."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial

from memorise.build.cache import ResultCache
from memorise.build.config import Config
from memorise.build.hashes import FileHashes
from memorise.build.jobs import Result
from memorise.build.pipeline import load_pipeline
from memorise.build.recipes import Recipes
from memorise.store.blobs import BlobFolder
from memorise.store.files import remove
from memorise.store.home import make_private_folder
from stages.common.codec import content_hash
from stages.common.corpus import Corpus, LooseBlobs, Piece
from stages.common.rulebook import Rules

_RECIPES = "recipes"


class InlineCache:
    """Blobs, and a file of results for each kind of work. That is named "stage" or "stage.part".

    `code` names the caller's own modules that decide the stages' input. A dry run writes nothing.
    """

    def __init__(self, folder: str, rules: Rules, code: Iterable[str], dry_run: bool) -> None:
        self._folder, self._dry_run = folder, dry_run
        self._stored, self._loose = BlobFolder(os.path.join(folder, "blobs")), LooseBlobs()
        stages, own = load_pipeline(Config()), list(map(FileHashes().of, code))
        self._recipes = Recipes(rules, os.path.join(folder, _RECIPES))
        self._recipe = cache(lambda name: f"{self._recipes.of(stages[name])} {own}")
        self._results: dict[str, ResultCache] = {}
        self._used: dict[str, str] = {}  # key -> blob
        self._put: set[str] = set()
        self._made, self._is_trusted = False, True

    def name(self, work: str, key: str, make: Callable[[], bytes]) -> str:
        """The name of the blob that `make` gives, which is called only if that is not cached."""
        if name := self.find(work, key):
            return name
        key = self._key(work, key)
        self._used[key], self._made = self.put(make()), True
        if not self._dry_run:
            self._results[work].add(key, Result(self._used[key]))
        return self._used[key]

    def find(self, work: str, key: str) -> str | None:
        """Like `name`, but it makes nothing. What it finds counts as used."""
        key = self._key(work, key)
        if work not in self._results:
            self._results[work] = ResultCache(os.path.join(self._folder, work))
        result = self._results[work].get(key)
        if result and self._is_trusted and result.artifact in self._stored:
            self._used.setdefault(key, result.artifact)
        return self._used.get(key)

    def distrust(self) -> None:
        """Make everything again."""
        self._is_trusted = False
        if not self._dry_run:
            self._stored.prune(())

    def save(self) -> None:
        """Drop the results that were not used. Other kinds of work stay, unless an input has gone."""
        has_lost = any(results.has_unused for results in self._results.values())
        if self._dry_run or not (self._made or has_lost):
            return
        make_private_folder(os.path.join(self._folder, _RECIPES))
        self._recipes.save()
        keep = {*self._used.values(), *self._put}
        for results in self._results.values():
            results.compact(set())
        for work in set(os.listdir(self._folder)) - {"blobs", _RECIPES, *self._results}:
            if has_lost:
                remove(os.path.join(self._folder, work))
            else:
                keep |= ResultCache(os.path.join(self._folder, work)).artifacts
        self._stored.prune(keep)

    def close(self) -> None:
        for results in self._results.values():
            results.close()

    def get(self, name: str) -> bytes:
        return self._loose[name] if name in self._loose else self._stored.get(name)

    def view(self, name: str) -> memoryview:
        return memoryview(self.get(name))

    def put(self, data: bytes) -> str:
        name = (self._loose if self._dry_run else self._stored).put(data)
        self._put.add(name)
        return name

    def _key(self, work: str, key: str) -> str:
        return content_hash(f"{self._recipe(work.partition('.')[0])} {work} {key}".encode())


class InlineCorpus(Corpus):
    """A corpus whose shards are worked on only when they have changed."""

    def __init__(
        self, docs: Sequence[str], artifacts: Mapping[str, Sequence[str]], cache: InlineCache, stage: str
    ) -> None:
        super().__init__(docs, artifacts, {}, cache)
        self._cache, self._stage = cache, stage

    def map(self, piece: Piece, groups: Sequence[Sequence[str]], rules: Rules) -> list[str]:
        def make(group: Sequence[str]) -> bytes:
            return piece([self.blobs.get(name) for name in group], rules)

        work = f"{self._stage}.{piece.__name__}"
        return [self._cache.name(work, " ".join(group), partial(make, group)) for group in groups]
