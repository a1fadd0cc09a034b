"""Retained documents: where an original cannot be read now, its earlier conversion stands in for it."""

from bisect import bisect_left
from functools import cached_property
from operator import itemgetter

from msgspec.structs import replace

from memorise.build.inputs.absence import ZEROED, Absence, is_gone
from memorise.build.inputs.listing import MISSING, File
from memorise.build.inputs.sources import source_names
from memorise.build.manifest import ManifestEntry, Origin
from memorise.build.plan import Plan
from memorise.build.storage import Storage
from memorise.store.files import path_to_text, text_to_path
from stages.common.codec import content_hash
from stages.common.document import Problem

_NO_BYTES = content_hash(b"")
LOST = Problem(
    "Its stored text was damaged and the original is out of reach, so it is lost from the memory",
    "Bring back the original or import it again, then digest",
    "lost",
)


class Earlier:
    """The previous run's conversions, looked up by name or by content."""

    def __init__(self, storage: Storage, plan: Plan) -> None:
        self._storage, self._listing, self._absence = storage, plan.listing, Absence(plan.listing)
        self._folders = {source.path: text_to_path(source.folder) for source in plan.sources}

    def unlisted(self) -> list[ManifestEntry]:
        """The entries for all that is not among the files to read: left out, or gone but not deleted."""
        entries = [entry for file in self._listing.left_out for entry in self.instead_of(file)]
        settled = {entry.origin.path for entry in entries if entry.origin}
        mounts, earlier_mounts = list(self._listing.mounts), self._mounts()
        for place in self._absence.suspects(earlier_mounts):
            held = [e for e in self._within(place) if e.origin and e.origin.path not in settled]
            gone = [e for e in held if e.origin and is_gone(text_to_path(e.origin.path))]
            was_mount = place._replace(problem=None) in earlier_mounts
            if not gone or (was_mount and self._were_copied_back(held)):
                continue
            entries += self._retain(_notice(place), gone)
            settled.update(entry.origin.path for entry in gone if entry.origin)
            mounts += [place._replace(problem=None)] * was_mount
        return entries + [_mount_entry(mount) for mount in dict.fromkeys(mounts)]

    def unread(self) -> list[ManifestEntry]:
        """All that a dry run can foresee: `unlisted`, and the entries for files that are suddenly empty."""
        empty = (file for file in self._listing.files if not self._listing.stamps[file.path][0])
        return self.unlisted() + [entry for file in empty for entry in self._before_emptying(file)]

    def instead_of(self, file: File) -> list[ManifestEntry]:
        """The entries for a file, folder or source that was not opened."""
        assert file.problem
        if file.problem.code != "unavailable":
            return [_notice(file)]
        if file.problem != MISSING and self._absence.was_deleted_meanwhile(file, self._folders[file.root]):
            return []
        return self._retain(_notice(file), self._within(file))

    def better_than(self, entry: ManifestEntry) -> list[ManifestEntry]:
        """The earlier entries to use if this one is a placeholder, or lacked time, a password or a tool."""
        assert entry.origin
        if entry.origin.content == _NO_BYTES and not self._has_bytes(entry.origin):
            return self._before_emptying(
                File(entry.origin.root, entry.source, entry.doc, text_to_path(entry.origin.path))
            )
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

    def _before_emptying(self, file: File) -> list[ManifestEntry]:
        kept = self._within(file)
        return self._retain(_notice(file._replace(problem=ZEROED)), kept) if any(e.live for e in kept) else []

    def _has_bytes(self, origin: Origin) -> bool:
        """Whether its file, or its outermost container, is listed today and is not empty."""
        stamp = self._listing.stamps.get(text_to_path(origin.path))
        return bool(stamp and stamp[0])

    def _were_copied_back(self, entries: list[ManifestEntry]) -> bool:
        """Whether any of a disk's files stands where it was mounted. Those that came later do not count."""
        origins = [entry.origin for entry in entries if entry.origin]
        return any(map(self._has_bytes, [origin for origin in origins if origin.retained] or origins))

    def _mounts(self) -> list[File]:
        """The disks that were mounted in today's sources at the previous run."""
        names = source_names(map(path_to_text, self._folders.values()))
        return [
            File(origin.root, names[path_to_text(folder)], entry.doc, text_to_path(origin.path))
            for entry in self._entries
            if entry.holds_members and not entry.artifact and (origin := entry.origin)
            if (folder := self._folders.get(origin.root))
        ]

    def _within(self, file: File) -> list[ManifestEntry]:
        return self._under(file.root, "" if file.doc == "." else file.doc)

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
        if entry.artifact and not all(map(self._storage.secure, [entry.artifact, *entry.stored_pictures])):
            return ManifestEntry(
                source, entry.doc, problems=[] if entry.blank else [LOST], origin=entry.origin
            )
        return entry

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
    def _entries(self) -> list[ManifestEntry]:
        return self._storage.earlier_entries()

    @cached_property
    def _known(self) -> list[tuple[tuple[str, str], ManifestEntry]]:
        return sorted(
            (
                ((entry.origin.root, f"{entry.doc}/"), entry)
                for entry in self._entries
                if entry.origin and (entry.artifact or LOST in entry.problems)
            ),
            key=itemgetter(0),
        )


def _notice(file: File) -> ManifestEntry:
    assert file.problem
    origin = Origin(file.root, path_to_text(file.path))
    return ManifestEntry(file.source, file.doc, problems=[file.problem], origin=origin)


def _mount_entry(mount: File) -> ManifestEntry:
    """Notes where a disk is mounted, for the run that finds it gone: it has members, but no artifact."""
    origin = Origin(mount.root, path_to_text(mount.path))
    return ManifestEntry(mount.source, mount.doc, holds_members=True, origin=origin)


def _hindrances(entry: ManifestEntry) -> list[Problem]:
    return [problem for problem in entry.problems if problem.code in ("killed", "password", "tool")]
