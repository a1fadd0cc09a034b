"""The segment stage: a document's blocks become clean chunks that know their headings and their place."""

from collections.abc import Iterator

from msgspec.structs import replace

from stages.common.chunks import Chunk, Segments
from stages.common.cleanup import clean
from stages.common.document import Block, Document
from stages.common.rulebook import Rules
from stages.common.text.languages import detect_language
from stages.common.text.sentences import break_up, sentence_ends, strike_each
from stages.segment.captions import Captions
from stages.segment.headings import shorten, with_headings
from stages.segment.stated import stated_date
from stages.segment.title import find_title
from stages.segment.turns import SPOKEN, split_turns

_NOT_PROSE = frozenset({"code", "row", "header", "heading"})
_LANGUAGE_SAMPLES = 24  # chunks, spread over the document


def segment(document: Document, rules: Rules) -> Segments:
    settings = rules["segment"]
    whole = split_turns(list(_placed(document, rules)), rules)
    longest_sentence, chunks = rules["languages"]["longest_sentence"], []
    for chunk in whole:
        if chunk.kind in _NOT_PROSE:
            chunk.sentences = break_up(chunk.text, 0, len(chunk.text), longest_sentence)
        else:
            chunk.sentences = sentence_ends(chunk.text, rules)
        if "~~" in chunk.text and chunk.kind != "code":  # a sentence may be quoted without its neighbours
            chunk.text, chunk.sentences = strike_each(chunk.text, chunk.sentences)
        if len(chunk.text) <= settings["longest_chunk"]:
            chunks.append(chunk)
        else:
            chunks += _cut(chunk, settings["longest_chunk"])
    prose = [chunk for chunk in chunks if chunk.kind not in ("code", "furniture")] or chunks
    sample = " ".join(chunk.text for chunk in prose[:: len(prose) // _LANGUAGE_SAMPLES + 1])
    title = clean(document.title)
    if not document.mail:  # its subject is its title, whatever that says
        has_headings = any(chunk.kind == "heading" for chunk in chunks)  # spares unpacking a huge table
        is_styled = has_headings and any(block.kind == "heading" for block in document.blocks)
        title = find_title(title, chunks, is_styled, rules)
    title = shorten(title, settings["longest_heading"])
    mail = document.mail and document.mail.map_text(clean)
    date = None if mail else stated_date(title, chunks, rules)
    return Segments(chunks, title, document.format, detect_language(sample, rules), mail, date)


def _placed(document: Document, rules: Rules) -> Iterator[Chunk]:
    """A chunk for each block that has text, as yet without sentences."""
    settings = rules["segment"]
    header, table = "", None
    furniture, captions = set(), Captions(rules)
    for block, path in with_headings(document, rules):
        text = clean(block.text).strip()
        if not text.strip("| "):
            continue
        if block.cells and not block.cells[-1]:
            text = text.rstrip("| ")  # empty cells at a row's end would only use up the budget
        if block.kind in ("item", "quote") and any(map(str.isalnum, block.label)):
            text = f"{clean(block.label)} {text}"
        chunk = Chunk(text, [], block.kind, path, block.page, _locator(block), ocr=block.ocr, role=block.role)
        captions.add(block, chunk)
        if block.speaker and block.kind in SPOKEN:
            chunk.speaker = clean(block.speaker)
            chunk.text = f"{chunk.speaker}: {text}"
        if block.kind == "row":
            if table != (block.table, block.sheet):
                header, table = "", (block.table, block.sheet)
            if block.header:
                chunk.kind, header = "header", shorten(text, settings["longest_header"])
            else:
                chunk.header = header
        elif block.kind == "note":
            chunk.header = shorten(clean(block.label), settings["longest_header"])
        elif block.kind == "furniture":
            if text in furniture:
                continue
            furniture.add(text)
        yield chunk
    captions.finish()


def _locator(block: Block) -> str | None:
    if block.time:
        return f"at {block.time}"
    if block.slide is None and block.sheet is None and block.row is None:
        return None if block.line is None else f"line {block.line}"
    places = {"slide": block.slide, "sheet": block.sheet and clean(block.sheet), "row": block.row}
    return ", ".join(f"{name} {place}" for name, place in places.items() if place is not None)


def _cut(chunk: Chunk, longest: int) -> Iterator[Chunk]:
    """A long chunk in parts, each of whole sentences."""
    text, ends = chunk.text, chunk.sentences
    start = first = lines = 0
    for number, end in enumerate(ends, 1):
        if number == len(ends) or ends[number] - start > longest:
            sentences = [offset - start for offset in ends[first:number]]
            yield replace(
                chunk, text=text[start:end], sentences=sentences, locator=chunk.locator_after(lines)
            )
            lines += text.count("\n", start, end)
            start, first = end, number
