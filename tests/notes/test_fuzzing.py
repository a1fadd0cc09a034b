"""Whatever the notes hold, each command gives a result or a clear error, and undo restores the bytes."""

import contextlib
import json
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from notes.helpers import contents, stabilise
from support import write_files

import memorise
from memorise.notes.entries.editing import Editor
from memorise.notes.entries.parsing import Note
from memorise.notes.matching.details import details_of
from memorise.notes.matching.word_lists import word_lists_of
from stages.common.errors import MemoriseError
from stages.common.rulebook import Rules

RULES = Rules()
PIECES = [
    *(
        b"\n",
        b"\n",
        b"\n\n",
        b"\r\n",
        b"\r",
        b"\n- ",
        b"\n- ",
        b"\n  - ",
        b"\n1. ",
        b"\n# ",
        b"\n## ",
        b"\n> ",
        b"\n| ",
    ),
    *(
        b"\n```",
        b"\n---\n",
        b"\n===\n",
        b"<!--",
        b"-->",
        b"<pre>",
        b"\xef\xbb\xbf",
        b"\xff",
        b"\t",
        b"    ",
        b"\x0c",
    ),
    *(
        b"**",
        b"`",
        b"~~",
        b":",
        b". ",
        b"; ",
        b"(",
        b")",
        b"[x] ",
        b"[a](topic.md)",
        b"@a/b",
        b"src/a.py",
        b"../x.py",
    ),
    *(
        b"The cache is warm",
        b"The cache is warm",
        b"Run it",
        b"not",
        b"Omar",
        b"12",
        b"Feb 29",
        b"2024-02-30",
    ),
    *(
        b"type: feedback",
        b"**Why:**",
        b" (also noted 2024-13-01)",
        b"<!-- memorise: x; facts ab -->",
        b"9999-12-31",
    ),
    *(text.encode() for text in ("服务器。", "৫০০ টাকা।", "İß", "\u2028", "\xa0", "²", "🙂")),
]
_notes = st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join)


@settings(max_examples=300)
@given(st.one_of(_notes, st.binary(max_size=60)))
def test_entries_lie_in_order_and_can_each_be_removed_alone(data):
    note = Note("a.md", data)
    assert not note.writable or note.bom + b"".join(note.raw) == data
    bounds = [bound for entry in note.entries for bound in (entry.start, entry.end)]
    assert bounds == sorted(bounds)
    for entry in note.entries:
        editor = Editor(note)
        editor.remove(entry.start, entry.end)
        left = editor.result().removeprefix(note.bom).splitlines(keepends=True)
        expected = note.raw[: entry.start] + note.raw[entry.end :]
        assert (
            b"".join(left).decode(errors="replace").split()
            == b"".join(expected).decode(errors="replace").split()
        )


@settings(max_examples=200)
@given(st.text(" .,:-/_`*8aB২é服", max_size=20))
def test_a_text_holds_its_own_details(text):
    """Or the check before writing would refuse to merge a mere repeat."""
    details = details_of(f"See {text} 8Ball", word_lists_of(RULES))
    assert details.missing_from(details) == []


@settings(max_examples=25)
@given(_notes, _notes, _notes, _notes)
def test_any_notes_go_through_every_command_and_come_back(first, second, topic, curated):
    with tempfile.TemporaryDirectory() as scratch:
        files = {
            "2024-03-01.md": first,
            "2024-03-02.md": first + second,
            "MEMORY.md": second,
            "topic.md": topic,
        }
        folder = write_files(Path(scratch, "memory"), files)
        project = write_files(Path(scratch), {"AGENTS.md": curated})
        where, before = {"folder": folder, "project_root": project}, contents(project)
        stabilise(where)
        results = [memorise.notes_compact(folder=folder, older_than=0, accept=["all"])]
        with contextlib.suppress(MemoriseError):  # AGENTS.md may have an unclosed fence
            results.append(memorise.notes_synthesize(auto_approve=True, **where))
        assert not any(fact["edited"] for fact in memorise.notes_query(**where)["facts"])
        results += [memorise.notes_sweep(now=f"2999-01-0{day}", **where) for day in "12"]
        with contextlib.suppress(MemoriseError):  # the text may be empty, or hold an unclosed comment
            results.append(memorise.notes_remember(topic.decode(errors="replace"), **where))
        results += [memorise.notes_tidy(apply=True, **where), memorise.notes_search("cache", folder=folder)]
        results += [
            read(folder=folder)
            for read in (memorise.notes_index, memorise.notes_health, memorise.notes_timeline)
        ]
        json.dumps(results, ensure_ascii=False).encode()
        while memorise.notes_undo(folder=folder)["undone"]:
            pass
        assert contents(project) == before
