"""Where a new fact goes: into today's log, or into a topic file with a line in the index."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date

from memorise.notes.entries.editing import Editor
from memorise.notes.entries.parsing import Note
from memorise.notes.entries.wording import outline, unadorned
from memorise.notes.graduation import curated
from memorise.notes.graduation.facts import is_pointer
from memorise.notes.graduation.tidying import free_name
from memorise.notes.notebook import CURATED, DEMOTED, INDEX_NOTE

_TITLE_WORDS, _TITLE, _SUMMARY = 6, 60, 150  # the last two in characters


def keeps_a_log(notes: Collection[Note]) -> bool:
    topics = [note for note in notes if not note.day and note.name not in (INDEX_NOTE, DEMOTED, *CURATED)]
    return sum(bool(note.day) for note in notes) > sum(bool(note.type) for note in topics)


def in_the_log(notes: Mapping[str, Note], bullet: str, today: date) -> dict[str, bytes]:
    """Today's note, named and titled like the latest of the main series."""
    daily = [note for note in notes.values() if note.day]
    series = Counter(note.subject for note in daily)
    subject = min(series, key=lambda subject: (-series[subject], len(subject)))
    model = max((note for note in daily if note.subject == subject), key=lambda note: str(note.day))
    slugged = series[subject] == 1 and posixpath.basename(subject)  # it is named after that day's work
    name = f"{today}.md" if slugged else _redated(model.name, str(model.day), today)
    titled = model.headings and model.headings[0].level == 1
    note = notes.get(name) or Note(name, f"# {today}".encode() + model.newline if titled else b"")
    return {name: _appended(note, bullet)}


def in_a_topic_file(
    notes: Mapping[str, Note], taken: set[str], bullet: str, kind: str, now: str, discreet: bool
) -> dict[str, bytes]:
    """A new file, and the index with a line for it. If `discreet`, the text is repeated nowhere."""
    opening = re.sub(r"[\[\]]", "", unadorned(outline(bullet)[0][1]))
    summary = "Private note" if discreet else _cut(opening, _SUMMARY)
    title = (
        " ".join(summary.partition(". ")[0].split()[:_TITLE_WORDS])[:_TITLE].rstrip(".,:;…").replace("`", "")
    )
    prefixed = any(note.type and note.name.startswith(f"{note.type}_") for note in notes.values())
    name = free_name(title, taken, f"{kind}_" if prefixed else "")
    front = {"name": name.removesuffix(".md"), "description": summary, "type": kind, "modified": now}
    quoted = {key: json.dumps(front[key], ensure_ascii=False) for key in ("name", "description")}
    lines = ["---", *(f"{key}: {value}" for key, value in (front | quoted).items()), "---", "", bullet, ""]
    index = notes.get(INDEX_NOTE) or Note(INDEX_NOTE, b"")
    line = f"- [{title}]({name})" + (f" — {summary}" if summary.rstrip(".").replace("`", "") != title else "")
    return {name: "\n".join(lines).encode(), INDEX_NOTE: _indexed(index, line)}


def _indexed(index: Note, line: str) -> bytes:
    """After the other links, if they are one list."""
    links = [entry for entry in index.entries if is_pointer(entry)]
    if links and len({entry.headings for entry in links}) == 1:
        editor = Editor(index)
        editor.insert(links[-1].end, [line])
        return editor.result()
    return _appended(index, line)


def _appended(note: Note, bullet: str) -> bytes:
    """At the end; but not under the last heading, such as "To do", where it would mean something else."""
    if any(heading.level > 1 for heading in note.headings):
        return curated.add(note, ["Notes"], [bullet])
    editor, last = Editor(note), note.entries[-1] if note.entries else None
    in_list = last and last.kind == "bullet" and last.end == len(note.lines)
    gap = [""] if note.lines and note.lines[-1].strip() and not in_list else []
    editor.insert(len(note.lines), [*gap, *bullet.split("\n")])
    return editor.result()


def _redated(name: str, day: str, today: date) -> str:
    """The name with today's date, spelt alike, in it and in its folders for the year and the month."""
    year, month, number = day.split("-")
    name = re.sub(
        rf"{year}([-_./]?){month}(?:\1){number}", rf"{today:%Y}\g<1>{today:%m}\g<1>{today:%d}", name
    )
    folders = {year: f"{today:%Y}", f"{year}-{month}": f"{today:%Y-%m}", month: f"{today:%m}"}
    *above, file = name.split("/")
    by_day = file[:-3].isdigit() and len(file) == len("01.md")  # the folders are the date itself
    return name if by_day else "/".join([*(folders.get(folder, folder) for folder in above), file])


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else (text[:most].rpartition(" ")[0] or text[:most]) + "…"
