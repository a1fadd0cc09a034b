"""Retained documents: where an original cannot be read now, its earlier conversion stands in for it."""

from bisect import bisect_left
from functools import cached_property
from operator import itemgetter

from msgspec.structs import replace

from memorise.build.inputs.listing import File
from memorise.build.manifest import ManifestEntry, Origin
from memorise.build.storage import Storage
from memorise.store.files import path_to_text
from stages.common.document import Problem
from stages.common.errors import DamagedError

LOST = Problem(
    "Its stored text was damaged and the original is out of reach, so it is lost from the memory",
    "Bring back the original or import it again, then digest",
    "lost",
)


class Earlier:
    """The previous run's conversions, looked up by name or by content."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def instead_of(self, file: File) -> list[ManifestEntry]:
        """The entries for a file, folder or source that was not opened."""
        assert file.problem
        path = path_to_text(file.path)
        notice = ManifestEntry(file.source, file.doc, problems=[file.problem], origin=Origin(file.root, path))
        if file.problem.code != "unavailable":
            return [notice]
        return self._retain(notice, self._under(file.root, "" if file.doc == "." else file.doc))

    def better_than(self, entry: ManifestEntry) -> list[ManifestEntry]:
        """The earlier entries to use if a time-out, or a missing password or tool, spoilt this one."""
        assert entry.origin
        if not (hindered := _hindrances(entry)):
            return []
        known = self._by_content.get(entry.origin.content)
        if known and known.origin and (not entry.artifact or len(_hindrances(known)) < len(hindered)):
            kept = [  # under today's name, as it may have been moved
                replace(
                    earlier,
                    doc=entry.doc + earlier.doc[len(known.doc) :],
                    origin=Origin(entry.origin.root, entry.origin.path, earlier.origin.content),
                )
                for earlier in self._under(known.origin.root, known.doc)
                if earlier.origin
            ]
        elif not entry.artifact and hindered[0].code == "killed":
            kept = self._under(entry.origin.root, entry.doc)
        else:
            return []
        return self._retain(
            ManifestEntry(entry.source, entry.doc, problems=hindered, origin=entry.origin), kept
        )

    def imports(self, imports: dict[str, dict[str, str]], names_taken: set[str]) -> list[ManifestEntry]:
        return [
            self._kept(ManifestEntry(source, doc, artifact, origin=Origin(f"import:{name}", "")), source)
            for name, documents in imports.items()
            for source in [f"{name} (imported)" if name in names_taken else name]
            for doc, artifact in documents.items()
        ]

    def _retain(self, notice: ManifestEntry, entries: list[ManifestEntry]) -> list[ManifestEntry]:
        kept = [self._kept(entry, notice.source) for entry in entries]
        if count := sum(entry.live for entry in kept):
            assert notice.origin
            problem = notice.problems[0]
            what = "its earlier text is" if count == 1 else f"its {count} documents are"
            notice.problems = [replace(problem, cause=f"{problem.cause}; {what} kept")]
            notice.origin.retained = True
        return [notice, *kept]

    def _kept(self, entry: ManifestEntry, source: str) -> ManifestEntry:
        assert entry.origin
        entry = replace(entry, source=source, origin=replace(entry.origin, retained=True))
        if entry.artifact and not all(map(self._secure, [entry.artifact, *entry.pictures])):
            return ManifestEntry(
                source, entry.doc, problems=[] if entry.blank else [LOST], origin=entry.origin
            )
        return entry

    def _secure(self, blob: str) -> bool:
        """Whether the blob is there. A rebuild in a scratch folder copies it from the real project."""
        if not self._storage.has_blob(blob):
            try:
                self._storage.blobs.put(self._storage.earlier_blobs.get(blob))
            except DamagedError:
                return False
        return True

    def _under(self, root: str, doc: str) -> list[ManifestEntry]:
        """The earlier entries of that document and its members or, for doc "", of the whole source."""
        prefix = (root, f"{doc}/" if doc else "")
        found = []
        for at in range(bisect_left(self._known, prefix, key=itemgetter(0)), len(self._known)):
            (its_root, its_doc), entry = self._known[at]
            if its_root != root or not its_doc.startswith(prefix[1]):
                break
            found.append(entry)
        return found

    @cached_property
    def _by_content(self) -> dict[str, ManifestEntry]:
        return {entry.origin.content: entry for _, entry in self._known if entry.origin and entry.artifact}

    @cached_property
    def _known(self) -> list[tuple[tuple[str, str], ManifestEntry]]:
        return sorted(
            (
                ((entry.origin.root, f"{entry.doc}/"), entry)
                for entry in self._storage.earlier_entries()
                if entry.origin and (entry.artifact or LOST in entry.problems)
            ),
            key=itemgetter(0),
        )


def _hindrances(entry: ManifestEntry) -> list[Problem]:
    return [problem for problem in entry.problems if problem.code in ("killed", "password", "tool")]
