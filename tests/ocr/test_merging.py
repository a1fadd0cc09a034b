import subprocess
import sys

from stages.common.document import Block, Document, Problem, Scan, Span
from stages.common.rulebook import Rules
from stages.ocr import merge
from stages.ocr.merging import left_out

RULES, OFF = Rules(), Rules({"ocr": {"mode": "off"}})
MISSING = Problem("Tesseract is not installed", "Install it", "tool")


def blocks(*texts):
    return [Block(spans=[Span(text)]) for text in texts]


def test_results_take_their_places():
    document = Document(blocks("a", "rubbish", "c"), scans=[Scan("x", 1, 1, page=2), Scan("y", 3, slide=4)])
    merged = merge(document, [blocks("b"), blocks("d")], RULES)
    assert [(b.text, b.page, b.slide, b.ocr) for b in merged.blocks] == [
        ("a", None, None, False),
        ("b", 2, None, True),
        ("c", None, None, False),
        ("d", None, 4, True),
    ]
    assert (merged.scans, merged.problems) == ([], [])


def test_tables_from_ocr_get_numbers_of_their_own():
    row = Block("row", cells=[[Span("a")]], table=1)
    merged = merge(Document([row], scans=[Scan("x", 1), Scan("y", 1)]), [[row], [row]], RULES)
    assert [block.table for block in merged.blocks] == [1, 2, 3]


def test_failures_are_gathered_and_name_the_pages():
    scans = [Scan("x", 0, page=page) for page in (1, 2, 3, 7)]
    [problem] = merge(Document(blocks("a"), scans=scans), [MISSING] * 4, RULES).problems
    assert problem == Problem(
        "The scanned text on pages 1-3, 7 was not read: Tesseract is not installed", "Install it", "tool"
    )


def test_a_failure_keeps_the_text_that_it_was_to_replace():
    merged = merge(Document(blocks("garbled"), scans=[Scan("x", 0, 1, page=1)]), [MISSING], RULES)
    assert merged.blocks == blocks("garbled")
    assert merged.problems[0].cause.startswith("The garbled text on page 1")


def test_incidental_pictures_are_mentioned_gently_and_not_at_all_when_ocr_is_off():
    document = Document(blocks("a"), scans=[Scan("x", 1, incidental=True)])
    assert merge(document, [MISSING], RULES).problems[0].cause.startswith("The text was read, but")
    assert merge(document, [Problem("", "", "unsupported")], OFF).problems == []
    assert merge(document, [[]], RULES).problems == []


def test_no_text_at_all_is_never_a_silent_success():
    document = Document(scans=[Scan("x", 0, incidental=True)])
    assert [problem.code for problem in merge(document, [[]], RULES).problems] == ["empty"]
    assert "--ocr auto" in merge(document, [Problem("", "", "unsupported")], OFF).problems[0].remedy


def test_merging_imports_nothing_heavy():
    code = "import sys, stages.ocr; print({'PIL', 'pypdfium2', 'lxml'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_what_ocr_could_not_make_out_is_remarked_on():
    document = Document(blocks("a"), scans=[Scan("x", 1, page=2), Scan("y", 1, page=3)])
    merged = merge(document, [[*blocks("b"), left_out(2)], []], RULES)
    assert [block.text for block in merged.blocks if block.kind == "furniture"] == [
        "(2 illegible lines left out on page 2)",
        "(No text found on page 3)",
    ]
    assert not merged.problems


def test_a_remark_does_not_pass_for_text():
    merged = merge(Document(scans=[Scan("x", 0, page=1)]), [[]], RULES)
    assert (merged.blocks, [problem.code for problem in merged.problems]) == ([], ["empty"])


def test_a_page_of_which_much_is_illegible_counts_as_partly_read():
    read = [*blocks("b"), left_out(9, is_much=True)]
    document = Document(scans=[Scan("x", 0, page=2), Scan("y", 0, page=3, incidental=True)])
    [problem] = merge(document, [read, read], RULES).problems
    assert problem.cause.startswith("Much of the scanned text on page 2 was left out")
