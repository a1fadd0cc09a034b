"""Sources that have moved: noticing one by its content, and what a move changes."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from memorise.build.inputs.listing import File, doc_name
from memorise.build.inputs.sources import as_spelt, is_present, parse_source, real_folder
from memorise.build.manifest import ManifestEntry
from memorise.build.plan import Plan
from memorise.store.files import is_within, path_to_text, text_to_path
from memorise.store.settings import Settings, Source
from stages.convert.names import withheld

_COPIES_ASKED = 10  # of one content, so that thousands of equal files do not cost their square


class Move(NamedTuple):
    """Of a folder or a file. Both paths are absolute, as `path_to_text` spells them."""

    old: str
    new: str

    def of(self, path: str) -> str:
        if not is_within(path, self.old):
            return path
        return str(PurePath(self.new, PurePath(path).relative_to(self.old)))


class Noticed(NamedTuple):
    source: Source
    move: Move
    sure: bool  # if not, the user is only told of the likeness


class Likeness(NamedTuple):
    """How many of a source's files are at another place."""

    unchanged: int  # under any name
    edited: int  # under the same name


def place_of(source: Source) -> str:
    """What moves when the source does."""
    return source.path if source.file else source.folder


def respelt(sources: list[Source]) -> list[Move]:
    """The sources whose place goes by another spelling, or is now a link to another source."""
    places, moves = set(map(place_of, sources)), []
    for source in sources:
        old = place_of(source)
        spelt = path_to_text(as_spelt(text_to_path(old)))
        real = spelt if source.file else path_to_text(real_folder(text_to_path(old)))
        if (new := real if real in places else spelt) != old:
            moves.append(Move(old, new))
    return moves


def noticed(plan: Plan, earlier: Callable[[], list[ManifestEntry]]) -> list[Noticed]:
    """The vacated sources whose content has turned up among the files that are new to the project."""
    vacated = [source for source in plan.settings.sources if _is_vacated(source, plan)]
    if not vacated or not (entries := earlier()):
        return []
    known = {entry.origin.path for entry in entries if entry.origin}
    arrived = contents_of((f for f in plan.listing.files if path_to_text(f.path) not in known), plan)
    found, least = [], plan.rules["sources"]["moved"]
    for source in vacated if arrived else ():
        files = files_of(source, entries)
        if not (move := _likeliest(place_of(source), files, arrived)):
            continue
        like = likeness(move, files, arrived)
        needed = least["found"] * len(files) if _has_left_its_parent(source) else len(files) - 1
        sure = sum(like) > needed and like.unchanged >= least["unchanged"] * sum(like)
        found.append(Noticed(source, move, sure))
    return found


def files_of(source: Source, entries: list[ManifestEntry]) -> dict[str, str]:
    """The path and content hash of each file of the source that gave text."""
    files: dict[str, str] = {}
    for entry in sorted(entries, key=lambda entry: len(entry.doc)):  # a file before its members
        origin = entry.origin
        if origin and entry.artifact and (origin.root == source.path or is_within(origin.path, source.path)):
            files.setdefault(origin.path, origin.content)
    return files


def contents_of(files: Iterable[File], plan: Plan) -> dict[str, str]:
    largest = plan.rules["limits"]["file_bytes"]
    return {path_to_text(file.path): plan.hashes.of(file.path, largest) for file in files}


def likeness(move: Move, before: Mapping[str, str], now: Mapping[str, str]) -> Likeness:
    """`before` and `now` give each file's content hash by its path."""
    contents = set(now.values())
    changed = [path for path, content in before.items() if content not in contents]
    return Likeness(len(before) - len(changed), sum(move.of(path) in now for path in changed))


def moved_source(source: Source, move: Move) -> Source:
    if not is_within(place_of(source), move.old):
        return source
    found = parse_source(text_to_path(move.of(place_of(source))))
    folder, file = os.path.split(move.of(source.path)) if source.file else (move.of(source.folder), "")
    return Source(folder, file, source.glob, found.mounted)


def with_moved_files(settings: Settings, move: Move) -> Settings:
    """The configuration and the password files go along. The latter must not turn into documents."""
    passwords = {*settings.password_files, *map(move.of, settings.password_files)}
    config = move.of(settings.config)
    return replace(
        settings,
        config=config if os.path.isfile(text_to_path(config)) else settings.config,
        password_files=sorted(passwords),
    )


def moved_entries(entries: list[ManifestEntry], move: Move, sources: list[Source]) -> list[ManifestEntry]:
    """The entries as if their files had always been at the new place, among these `sources`.

    So a document that is out of reach there too is still retained.
    """
    outermost_first = sorted(sources, key=lambda source: (len(source.folder), source.path))
    taken = {entry.origin.path for entry in entries if entry.origin and entry.artifact}
    file_docs: dict[str, str] = {}
    result = []
    for entry in sorted(entries, key=lambda entry: len(entry.doc)):  # a file before its members
        origin = entry.origin
        if not origin or (path := move.of(origin.path)) == origin.path:
            result.append(entry)
            continue
        owner = next((source for source in outermost_first if is_within(path, place_of(source))), None)
        if owner and entry.artifact and path not in taken:
            member = entry.doc[len(file_docs.setdefault(path, entry.doc)) :]
            doc = doc_name(PurePath(text_to_path(path)).relative_to(text_to_path(owner.folder)).as_posix())
            result.append(
                replace(entry, doc=doc + member, origin=replace(origin, root=owner.path, path=path))
            )
    return result


def _is_vacated(source: Source, plan: Plan) -> bool:
    """A quick look, since every digest asks: it is missing, or holds nothing but hidden files."""
    try:
        if not is_present(source) or source.file:
            return not is_present(source)
        with os.scandir(text_to_path(source.folder)) as entries:
            return all(withheld(entry.name, plan.rules) for entry in entries)
    except OSError:
        return False


def _has_left_its_parent(source: Source) -> bool:
    """Any other absence may be an unplugged disk, and the likeness only that of a partial copy."""
    place = text_to_path(place_of(source))
    return not source.mounted and not os.path.lexists(place) and os.path.isdir(os.path.dirname(place))


def _likeliest(old: str, before: Mapping[str, str], now: Mapping[str, str]) -> Move | None:
    """Each file that has turned up votes for the place that its new path implies."""
    copies = defaultdict(list)
    for path, content in now.items():
        copies[content].append(path)
    votes: Counter[str] = Counter()
    for path, content in before.items():
        depth = len(PurePath(path).relative_to(old).parts)
        for copy in copies[content][:_COPIES_ASKED]:
            votes[str(PurePath(*PurePath(copy).parts[: -depth or None]))] += 1
    return Move(old, votes.most_common(1)[0][0]) if votes else None
