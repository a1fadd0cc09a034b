"""A fact's id is a hash of its text, so entries must be cut as the first release cut them."""

import pytest

from memorise.notes.entries.parsing import Note
from memorise.notes.finding.indexing import placed_entries


@pytest.mark.parametrize(
    "entries",
    [
        ["1. Build\n  - with make", "2. Ship"],
        ["- A bullet\nthat runs on", "**Staging:**", "3. A step"],
        ["Some text", "**A label**"],
        ["| a |\n|---|\n| b |", "Text right under it"],
        ["> A quote", "Text right under it"],
        ["<details>", "```\n- code\n\n# more code\n```", "</details>"],
    ],
)
def test_entries_are_cut_as_their_writer_means_them(entries):
    assert [entry.text for entry in Note("a.md", "\n".join(entries).encode()).entries] == entries


def test_the_month_may_come_first_in_a_note():
    note = Note("a.md", b"# 03/04/2026\n\n- The crane came.\n- It leaves on 05/06/2026.\n", day_first=False)
    assert [placed.date for placed in placed_entries(note)] == ["2026-03-04", "2026-05-06"]
