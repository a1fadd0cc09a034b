"""A stage's target: each document's artifact, or the outputs for the whole corpus."""

from msgspec import Struct

from stages.common.document import Problem


class Origin(Struct, array_like=True, gc=False):
    """Where a converted document came from. Only the first stage's manifest holds these."""

    root: str  # the path of its source
    path: str  # of the file, or of its outermost container
    content: str = ""  # the hash of its own bytes
    retained: bool = False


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
        names.update(picture for entry in self.entries for picture in entry.pictures)
        return names
