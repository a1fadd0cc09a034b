"""A stage's target: each document's artifact, or the outputs for the whole corpus."""

from msgspec import Struct

from memorise.store.origins import Origin as Origin
from stages.common.document import Problem


class ManifestEntry(Struct, omit_defaults=True, gc=False):
    source: str
    doc: str
    artifact: str = ""  # "" if it could not be read
    blank: bool = False  # it has neither text nor scans, like an archive
    problems: list[Problem] = []
    pictures: list[str] = []  # the hashes of its scanned pages and pictures
    bijoy: bool = False
    holds_members: bool = False
    origin: Origin | None = None
    languages: list[str] = []  # of its pictures, if any has one
    in_place: bool = False  # the file is its own picture, which is read from there and not stored
    scanned: str = ""  # after OCR: the hash of the file whose scans were read

    @property
    def stored_pictures(self) -> list[str]:
        return [] if self.in_place else self.pictures

    @property
    def live(self) -> bool:
        """Whether the next stage has something to do with it."""
        return bool(self.artifact) and not self.blank


class Manifest(Struct, omit_defaults=True):
    entries: list[ManifestEntry] = []
    outputs: dict[str, str] = {}
    pieces: list[str] = []  # blobs that are kept only to spare work next time

    def live(self) -> list[ManifestEntry]:
        return [entry for entry in self.entries if entry.artifact and not entry.blank]

    def retained(self) -> set[str]:
        return {e.artifact for e in self.entries if e.artifact and e.origin and e.origin.retained}

    def blobs(self) -> set[str]:
        names = {entry.artifact for entry in self.entries if entry.artifact}
        names.update(self.outputs.values(), self.pieces)
        names.update(picture for e in self.entries if e.pictures for picture in e.stored_pictures)
        return names


def align(manifests: dict[str, Manifest]) -> tuple[list[tuple[str, str]], dict[str, list[str]]]:
    """The (source, doc) pairs that came through every document stage, and their artifacts in each."""
    live = {name: manifest.live() for name, manifest in manifests.items()}
    if len(set(map(len, live.values()))) == 1:  # each stage keeps the order of the one before
        documents = [(entry.source, entry.doc) for entry in next(iter(live.values()))]
        if len(set(documents)) == len(documents):
            return documents, {name: [entry.artifact for entry in entries] for name, entries in live.items()}
    by_stage = {
        name: {(entry.source, entry.doc): entry.artifact for entry in entries}
        for name, entries in live.items()
    }
    fewest = min(by_stage.values(), key=len)
    documents = list(fewest)
    return documents, {name: [artifacts[key] for key in documents] for name, artifacts in by_stage.items()}
