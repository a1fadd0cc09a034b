"""A fact's id is a hash of its text, so entries must be cut as the first release cut them."""

import pytest

from memorise.notes.entries.parsing import Note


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
