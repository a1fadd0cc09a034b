"""Put what OCR read into its document, and say what it could not read."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from stages.common.document import Block, Document, Problem, Scan, Span
from stages.common.rulebook import Rules

_MOST_RANGES = 8  # of pages named in one problem
_REMARK = "remark"  # the label of a note to which `merge` adds the page or slide
_GRAVE_REMARK = "grave remark"  # the same, and the document counts as partly read
_ILLEGIBLE = Problem(
    "OCR could not make it out", "Scan it again more sharply, or name its language with --ocr-lang"
)
_OFF = Problem("OCR is off", "Run again with --ocr auto", "unsupported")
_NO_TEXT = Problem(
    "OCR found no text in it",
    "If it does show text, name its language with --ocr-lang, or scan it again more sharply",
    "empty",
)


def left_out(lines: int, is_much: bool = False) -> Block:
    """Says, in the Markdown but not in the passages, that some lines of a picture were illegible."""
    text = f"{lines} illegible line{'s' * (lines > 1)} left out"
    return Block("furniture", [Span(text)], label=_GRAVE_REMARK if is_much else _REMARK)


def merge(document: Document, results: Sequence[list[Block] | Problem], rules: Rules) -> Document:
    """The document with the text of its scans. `results` has one entry for each of `document.scans`."""
    if not document.scans:
        return document
    blocks: list[Block] = []
    failures: dict[Problem, list[Scan]] = {}
    illegible: list[Scan] = []
    copied = 0
    tables = max((block.table for block in document.blocks), default=0)
    for scan, result in sorted(zip(document.scans, results, strict=True), key=lambda pair: pair[0].position):
        if isinstance(result, Problem):
            failures.setdefault(_OFF if rules["ocr"]["mode"] == "off" else result, []).append(scan)
        elif result:
            blocks += document.blocks[copied : scan.position]
            blocks += [_placed(block, scan, tables) for block in result]
            copied = max(copied, scan.position + scan.replaces)
            tables += max(block.table for block in result)
            if result[-1].label == _GRAVE_REMARK and not scan.incidental:
                illegible.append(scan)
        elif scan.replaces and rules["ocr"]["mode"] != "force":
            failures.setdefault(_NO_TEXT, []).append(scan)
        elif not (scan.replaces or scan.incidental) and scan.page:  # blank, a photo, or handwriting
            blocks += document.blocks[copied : scan.position]
            blocks.append(Block("furniture", [Span(f"(No text found{_where([scan])})")], page=scan.page))
            copied = max(copied, scan.position)
    blocks += document.blocks[copied:]
    has_text = bool(document.blocks) or any(block.ocr for block in blocks)
    problems = [*document.problems, *_problems(failures, has_text)]
    if illegible:
        cause = f"Much of the scanned text{_where(illegible)} was left out: {_ILLEGIBLE.cause}"
        problems.append(replace(_ILLEGIBLE, cause=cause))
    if not (has_text or problems or document.members):
        problems = [_NO_TEXT]
    blocks = blocks if has_text else []
    return replace(document, blocks=blocks, scans=[], problems=problems)


def _placed(block: Block, scan: Scan, tables: int) -> Block:
    if block.label in (_REMARK, _GRAVE_REMARK):
        block = Block("furniture", [Span(f"({block.text}{_where([scan])})")])
    # The large print of a logo or a chart must not become the heading of the text after it.
    demoted = scan.incidental and block.kind == "heading"
    return replace(
        block,
        kind="paragraph" if demoted else block.kind,
        level=0 if demoted else block.level,
        table=block.table and block.table + tables,
        page=scan.page,
        slide=scan.slide,
        sheet=scan.sheet,
        ocr=True,
    )


def _problems(failures: dict[Problem, list[Scan]], has_text: bool) -> Iterator[Problem]:
    for problem, scans in failures.items():
        needed = [scan for scan in scans if not (scan.incidental and has_text)]
        if needed:
            what = "The garbled text" if all(scan.replaces for scan in needed) else "The scanned text"
            yield replace(problem, cause=f"{what}{_where(needed)} was not read: {problem.cause}")
        elif problem != _OFF:  # with OCR off, unread logos are not worth reporting
            pictures = "1 picture" if len(scans) == 1 else f"{len(scans)} pictures"
            cause = f"The text was read, but not any words inside {pictures}{_where(scans)}"
            yield replace(problem, cause=f"{cause}: {problem.cause}")


def _where(scans: list[Scan]) -> str:
    """Such as " on pages 1-3, 7"; nothing where the scans have no numbered place."""
    unit = "slide" if scans[0].slide else "page"
    numbers = sorted({number for scan in scans if (number := scan.slide or scan.page)})
    if not numbers:
        return ""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    named = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RANGES])
    more = sum(map(len, runs[_MOST_RANGES:]))
    return f" on {unit}{'s' * (len(numbers) > 1)} {named}" + (f" and {more} more" if more else "")
