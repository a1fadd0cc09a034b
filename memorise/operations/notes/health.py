"""`memorise notes health`."""

from collections import Counter
from datetime import date, datetime, timedelta
from typing import Any, TypedDict

from memorise.notes.compaction.planning import Plan
from memorise.notes.entries.dating import written_on
from memorise.notes.entries.parsing import Note
from memorise.notes.graduation.facts import POINTER
from memorise.notes.matching.likeness import Matcher
from memorise.notes.notebook import INDEX_NOTE, FromFolder, Notebook, Problem, loaded_size
from memorise.notes.opening import open_notebook
from memorise.notes.places import StrPath

_LARGEST = 5


class Size(TypedDict):
    file: str
    bytes: int


class Gap(TypedDict):
    after: str
    before: str | None  # None if it lasts until today
    days: int


class Duplicates(TypedDict):
    repeats: int  # entries that compaction would merge by itself, once they are old enough
    bytes: int
    proposals: int


class Growth(TypedDict):
    """Bytes of dated entries a day, over the notes' last `days` days and over as many before those."""

    days: int
    bytes_per_day: int
    before: int | None


class Advice(TypedDict):
    finding: str
    remedy: str


class Health(FromFolder):
    files: int
    entries: int
    bytes: int
    largest: list[Size]
    first: str | None
    last: str | None
    gaps: list[Gap]
    duplicates: Duplicates
    growth: Growth | None
    advice: list[Advice]
    problems: list[Problem]


def notes_health(
    *, folder: StrPath | None = None, config: StrPath | None = None, now: str | datetime | None = None
) -> Health:
    """Sizes, gaps between days, duplicates and growth, and what to do about each. It writes nothing."""
    with open_notebook(folder, config, now, dry_run=True) as book:
        notes, limits = book.notes(), book.settings["health"]
        written = _bytes_by_day(notes)
        plan = Plan(book, notes, 0, Matcher(book.rules))
        plan.merge_the_sure()
        sizes = sorted(notes, key=lambda note: -len(note.data))
        daily = sorted(date.fromisoformat(note.day) for note in notes if note.day)
        health: Health = {
            "folder": book.path,
            "files": len(notes),
            "entries": sum(len(note.entries) for note in notes),
            "bytes": sum(len(note.data) for note in notes),
            "largest": [{"file": note.name, "bytes": len(note.data)} for note in sizes[:_LARGEST]],
            "first": min(written).isoformat() if written else None,
            "last": max(written).isoformat() if written else None,
            "gaps": _gaps(daily, book.now.date(), limits["gap_days"]),
            "duplicates": {
                "repeats": len(plan.moves),
                "bytes": plan.saving,
                "proposals": len(plan.proposals()),
            },
            "growth": _growth(written, limits["window_days"]) if daily else None,
            "advice": [],
            "problems": book.problems,
        }
        health["advice"] = _advice(health, sizes, limits) + _index_advice(book, notes)
        return health


def _bytes_by_day(notes: list[Note]) -> Counter[date]:
    written: Counter[date] = Counter()
    for note in notes:
        for entry in note.entries:
            if day := written_on(entry, note):
                written[date.fromisoformat(day)] += len(entry.text.encode())
    return written


def _gaps(days: list[date], today: date, least: int) -> list[Gap]:
    return [
        {"after": after.isoformat(), "before": before.isoformat() if before else None, "days": missing}
        for after, before in zip(days, [*days[1:], None], strict=False)
        if (missing := ((before or today) - after).days - 1) >= least
    ]


def _growth(written: Counter[date], window: int) -> Growth | None:
    if not written:
        return None
    last, span = max(written), (max(written) - min(written)).days + 1
    ages = [((last - day) // timedelta(window), size) for day, size in written.items()]
    recent, earlier = (sum(size for age, size in ages if age == wanted) for wanted in (0, 1))
    before = earlier // min(window, span - window) if span > window else None
    return {"days": min(window, span), "bytes_per_day": recent // min(window, span), "before": before}


def _advice(health: Health, by_size: list[Note], limits: dict[str, Any]) -> list[Advice]:
    advice: list[tuple[str, str]] = []
    duplicates, growth = health["duplicates"], health["growth"]
    if duplicates["repeats"]:
        advice.append((f"Repeated entries: {duplicates['repeats']}.", "Run `memorise notes compact`."))
    if duplicates["proposals"]:
        remedy = "Review them with `memorise notes compact --dry-run`, then --accept or --reject each."
        advice.append((f"Groups of entries that say much the same: {duplicates['proposals']}.", remedy))
    for note in by_size[:_LARGEST]:
        if len(note.data) > limits["large_note_bytes"] and note.name != INDEX_NOTE:
            advice.append(
                (f"{note.name} has {len(note.data):,} bytes.", "Split it by topic, so that it gets read.")
            )
    if closed := [gap for gap in health["gaps"] if gap["before"]]:
        longest = max(closed, key=lambda gap: gap["days"])
        worst = f"{longest['days']} days after {longest['after']}"
        finding = f"Gaps in the daily notes: {len(closed)}, the longest of {worst}."
        advice.append((finding, "If there was work on those days, write down what is worth keeping."))
    if health["gaps"] and not health["gaps"][-1]["before"]:
        finding = f"There has been no daily note since {health['gaps'][-1]['after']}."
        advice.append((finding, "Check that the agent still writes to this folder."))
    if growth and growth["before"] and growth["bytes_per_day"] >= limits["faster"] * growth["before"]:
        finding = f"The notes grow by {growth['bytes_per_day']:,} bytes a day, up from {growth['before']:,}."
        advice.append((finding, "Compact them weekly, and have the agent note only what is new."))
    return [{"finding": finding, "remedy": remedy} for finding, remedy in advice]


def _index_advice(book: Notebook, notes: list[Note]) -> list[Advice]:
    index = next((note for note in notes if note.name == INDEX_NOTE), None)
    limits = book.settings["index_note"]
    if index is None:
        return []
    advice: list[Advice] = []
    lines, size = loaded_size(index)
    if lines > limits["nudge_lines"] or size > limits["loaded_bytes"]:
        loaded = f"{limits['loaded_lines']} lines or {limits['loaded_bytes']:,} bytes"
        finding = f"{INDEX_NOTE} has {lines} lines and {size:,} bytes; a session loads only {loaded}."
        advice.append(
            {"finding": finding, "remedy": "Run `memorise notes tidy` or `memorise notes synthesize`."}
        )
    links = {link[1] for link in POINTER.finditer("\n".join(index.lines)) if link[1] and "/" not in link[1]}
    if dead := sorted(links - {note.name for note in notes}):
        finding = f"{INDEX_NOTE} links to notes that are not there: {', '.join(dead[:_LARGEST])}."
        advice.append({"finding": finding, "remedy": "Remove those lines, or restore the files."})
    return advice
