from hypothesis import given
from hypothesis import strategies as st

from stages.common.document import Block, Document, Span
from stages.segment import segment


def block(text, kind="paragraph", **place):
    return Block(kind, [Span(text)], **place)


def row(*cells, **place):
    return Block("row", cells=[[Span(cell)] for cell in cells], **place)


def test_chunks_know_their_headings(rules):
    blocks = [
        block("Lease", "heading", level=1),
        block("Rent", "heading", level=3),
        block("Paid monthly.", page=2),
        block("Repairs", "heading", level=2),
        block("Mend the roof.", "item", label="4.", slide=3),
    ]
    segments = segment(Document(blocks), rules)
    assert segments.title == "Lease"
    assert [(c.text, c.heading, c.page, c.locator) for c in segments.chunks[2:]] == [
        ("Paid monthly.", ("Lease", "Rent"), 2, None),
        ("Repairs", ("Lease",), None, None),
        ("4. Mend the roof.", ("Lease", "Repairs"), None, "slide 3"),
    ]


def test_rows_keep_the_header_of_their_own_table(rules):
    blocks = [
        row("Item", "Price", header=True),
        row("Rope", "12", sheet=None, row=2),
        row("Tar", "3", table=1, sheet="Costs", row=9),
    ]
    chunks = segment(Document(blocks), rules).chunks
    assert [(c.header, c.locator) for c in chunks[1:]] == [
        ("Item | Price", "row 2"),
        ("", "sheet Costs, row 9"),
    ]


def test_a_transcript_is_cut_into_turns(rules):
    text = "Ana: Is it ready?\n[10:02] Bo Li: Nearly.\nIt needs paint.\nAna: Good.\nBo Li: Thanks."
    chunks = segment(Document([block(text, line=5)]), rules).chunks
    assert [(c.speaker, c.locator) for c in chunks] == [
        ("Ana", "line 5"),
        ("Bo Li", "line 6"),
        ("Ana", "line 8"),
        ("Bo Li", "line 9"),
    ]


def test_labels_in_prose_are_not_speakers(rules):
    blocks = [block(text) for text in ["Note: oil it.", "Warning: hot.", *["Turn the wheel."] * 5] * 2]
    assert not any(chunk.speaker for chunk in segment(Document(blocks), rules).chunks)


def test_a_running_footer_stands_once(rules):
    blocks = [block("Harbour Board", "furniture", page=page) for page in (1, 2, 3)]
    assert len(segment(Document(blocks), rules).chunks) == 1


def test_the_parts_of_a_long_block_have_their_own_lines(rules):
    text = "\n".join(f"entry {number}" for number in range(1, 2001))
    chunks = segment(Document([block(text, "code", line=1)]), rules).chunks
    assert len(chunks) > 3
    assert all(chunk.locator.split()[1] == chunk.text.split()[1] for chunk in chunks)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["heading", "paragraph", "item", "code", "note"]),
            st.text(st.sampled_from("aB: .\n字"), max_size=20),
            st.sampled_from([1, 1, 700]),
        ),
        max_size=6,
    )
)
def test_no_text_is_dropped_and_no_chunk_is_huge(rules, parts):
    blocks = [block(text * times, kind) for kind, text, times in parts]
    chunks = segment(Document(blocks), rules).chunks
    assert "".join("".join(c.text for c in chunks).split()) == "".join(
        "".join(b.text for b in blocks).split()
    )
    assert all(chunk.sentences[-1] == len(chunk.text) <= 3000 for chunk in chunks)
