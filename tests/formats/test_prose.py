import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

WRAPPED = """The harbour board met on Tuesday and agreed that the old pier at the mouth of
Kestrel Creek should be rebuilt before the winter storms. The work will take
42. That is weeks, not days."""


def test_wrapped_lines_join_and_blocks_know_their_line(read):
    blocks = read(f"\n\n{WRAPPED}\n\nThe end.\n").blocks
    assert [(block.text, block.line) for block in blocks] == [
        (WRAPPED.replace("\n", " "), 3),
        ("The end.", 7),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ana: I think that we ought to rebuild the pier before the winter storms come", "Ben Okoro: agreed"],
        [
            "2025-03-04 09:30:00,123 the pump on the north side of the dock started up",
            "2025-03-04 09:31:00,5 ok",
        ],
        ["Ana Reyes", "12 Harbour Road", "Port Selwyn"],
        ["The board met on Tuesday and agreed on the pier after all.", "Work starts soon. " * 9 + "Good."],
        ["timeout = thirty seconds unless the operator says otherwise", "retries = three"],
        ["This paragraph was never wrapped by anyone. " * 4 + "It ends.", "Another starts here."],
    ],
)
def test_lines_that_stand_alone_stay_apart(read, lines):
    assert read.texts("\n".join(lines)) == lines


def test_wrapped_chinese_joins_without_a_space(read):
    line = "港务局周二开会同意在冬季风暴来临之前重建位于河口的旧码头工程将"
    assert read.texts(f"{line}\n持续数周。") == [f"{line}持续数周。"]


def test_markdown_structure_with_inline_text_as_written(read):
    document = read(
        "---\ntitle: 'Pier'\ntags:\n  - sea\n---\n# Plan #\n\nSee **this** [map](a.png).\n\n"
        "1. First\n   - inner\n2. Second\n\n> quoted\n\n```sh\n# no heading\n\nls\n```\n\n"
        "| Part | Cost |\n|---|--:|\n| a \\| b | 5 |\n\n    indented\n\n[^1]: Source.\n\n"
        '<p align="center"><img src="a.png"> Centred &amp; bold</p>\n\nPart two\n--------\n'
    )
    assert (document.format, document.title) == ("markdown", "Pier")
    assert [(block.kind, block.text, block.level, block.label, block.line) for block in document.blocks] == [
        ("paragraph", "title: 'Pier'", 0, "", 2),
        ("paragraph", "tags: - sea", 0, "", 3),
        ("heading", "Plan", 1, "", 6),
        ("paragraph", "See **this** [map](a.png).", 0, "", 8),
        ("item", "First", 0, "1.", 10),
        ("item", "inner", 1, "", 11),
        ("item", "Second", 0, "2.", 12),
        ("quote", "quoted", 0, "", 14),
        ("code", "# no heading\n\nls", 0, "sh", 17),
        ("row", "Part | Cost", 0, "", 22),
        ("row", "a | b | 5", 0, "", 24),
        ("code", "indented", 0, "", 26),
        ("note", "Source.", 0, "Footnote 1", 28),
        ("paragraph", "Centred & bold", 0, "", 30),
        ("heading", "Part two", 2, "", 32),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Part one", [("heading", "Part one")]),
        ("<!--\nOld.\n\n# Draft\n-->\nKept.", [("paragraph", "Kept.")]),
        ("<!-- never closed\n\nKept.", [("paragraph", "<!-- never closed"), ("paragraph", "Kept.")]),
        ("- ```\n  # code\n  ```", [("code", "# code")]),
        ("> | a |\n> |---|\n> | b | extra |", [("row", "a"), ("row", "b | extra")]),
        ("Parts:\n• oak\n• rope", [("paragraph", "Parts:"), ("item", "oak"), ("item", "rope")]),
        ("\n2019.\n\n[a]: b.png", [("paragraph", "2019."), ("paragraph", "[a]: b.png")]),
    ],
)
def test_markdown_is_read_as_commonmark_and_loses_nothing(read, text, expected):
    assert read.shapes(f"# Pier\n{text}\n")[1:] == expected


def test_text_after_very_deep_nesting_is_kept(read):
    text = "# Pier\n" + "".join(f"{'  ' * depth}- w{depth}\n" for depth in range(150)) + "\nThe end.\n"
    assert " ".join(read.texts(text)).endswith("w149 The end.")


def test_restructured_text(read):
    document = read(
        ".. _pier:\n\n====\nPier\n====\n\nUse\n---\n\nRun ``tide``::\n\n  # tide --now\n\n"
        ".. note:: Mind the\n   gap.\n\n.. code-block:: c\n   :linenos:\n\n   int x;\n\n"
        ".. toctree::\n\n   other\n\n.. [1] A source.\n\n.. a remark\n"
    )
    assert (document.format, document.title) == ("rst", "Pier")
    assert [(block.kind, block.text, block.level, block.line) for block in document.blocks] == [
        ("heading", "Pier", 1, 4),
        ("heading", "Use", 2, 7),
        ("paragraph", "Run ``tide``:", 0, 10),
        ("code", "# tide --now", 0, 12),
        ("paragraph", "Note: Mind the gap.", 0, 14),
        ("code", "int x;", 0, 20),
        ("furniture", "toctree:: other", 0, 22),
        ("note", "A source.", 0, 26),
        ("note", "a remark", 0, 28),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "==== ========\nPart Use\n==== ========\npile holds up\n     the deck\n==== ========\n",
        "+------+----------+\n| Part | Use      |\n+======+==========+\n| pile | holds up |\n"
        "|      | the deck |\n+------+----------+\n",
        ".. list-table::\n   :header-rows: 1\n\n   * - Part\n     - Use\n"
        "   * - pile\n     - holds up\n       the deck\n",
    ],
)
def test_three_kinds_of_rst_table(read, table):
    rows = [(block.text, block.header) for block in read(table).blocks]
    assert rows == [("Part | Use", True), ("pile | holds up the deck", False)]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_bijoy_keeps_every_character(read, encoding):
    lines = ["`yB †`‡ki g‡a¨ K_v n‡q‡Q| D‡j\xadL Kiv hvq|", "_vbv *GK* D`&hvcb ¯’vb Kg©KZ©v|"]
    assert read.texts("\r\n\r\n".join(lines).encode(encoding)) == lines


PIECES = [
    "\n",
    "\n\n",
    " ",
    "    ",
    "# ",
    "- ",
    "1. ",
    "> ",
    "| ",
    "|---|",
    "===",
    "== ==",
    "+--+",
    "::",
    ".. ",
    "~~~",
]


@given(st.lists(st.sampled_from([*PIECES, *["WORD"] * 6]), max_size=40))
def test_no_word_is_lost_or_reordered(read, pieces):
    text = "start\n\n" + "".join(f"w{n}x " if piece == "WORD" else piece for n, piece in enumerate(pieces))
    document = read(text)
    found = re.findall(r"w\d+x", " ".join(f"{block.label} {block.text}" for block in document.blocks).lower())
    assert (found, document.problems) == (re.findall(r"w\d+x", text), [])
