"""From a picture to blocks: have its words read, mark the doubtful figures, and lay them out."""

from itertools import pairwise

from PIL import Image

from stages.common.document import Block, Span, plain
from stages.common.errors import UnreadableError
from stages.common.layout import Layout
from stages.common.layout.model import measures_of
from stages.common.pictures import drawn, fitted, greyed, opened
from stages.common.rulebook import Rules
from stages.ocr.figures import flag_doubtful, write_marks
from stages.ocr.hocr import Sheet, as_page
from stages.ocr.merging import left_out
from stages.ocr.reader import Reader


def recognise(data: bytes, language: str, rules: Rules) -> list[Block]:
    image = _load(data, rules)
    if image is None:
        return []
    reader = Reader(rules["ocr"], language)
    sheet, illegible = reader.read(image)
    if not any(len(word.text) > 1 and reader.is_sure(word) for word in sheet.words):
        return []
    flag_doubtful(sheet, rules["ocr"]["sure_figure"])
    blocks = _laid_out(sheet, rules)
    if any(word.unconfirmed for word in sheet.words) and any(map(_has_spanning_name, blocks)):
        # In rough print, what seems to name several columns is mostly a line that runs across them.
        layout = {**rules.overrides.get("layout", {}), "header_lines": 0}
        blocks = _laid_out(sheet, Rules({**rules.overrides, "layout": layout}))
    for words in (line.words for line in sheet.lines if line.sideways):
        blocks.append(Block(spans=[Span(" " * bool(n) + w.text, w.font) for n, w in enumerate(words)]))
    for block in blocks:
        write_marks(block)
    fewest, share = rules["ocr"]["much_illegible"]
    is_much = illegible >= max(fewest, share * (illegible + len(sheet.lines)))
    return [*blocks, left_out(illegible, is_much)] if illegible else blocks


def _laid_out(sheet: Sheet, rules: Rules) -> list[Block]:
    layout = Layout(1, rules)
    blocks = layout.add({1: [as_page(sheet, measures_of(rules))]})[1]
    layout.finish({})
    return blocks


def _has_spanning_name(block: Block) -> bool:
    names = [set(plain(cell).split()) for cell in block.cells] if block.header else []
    return any(one & other for one, other in pairwise(names))


def _load(data: bytes, rules: Rules) -> Image.Image | None:
    """The grey pixels; None for a picture that is too small or too plain to hold a word."""
    if data.startswith(b"%PDF"):
        import pypdfium2

        try:
            with pypdfium2.PdfDocument(data) as pdf:
                image = drawn(pdf[0])
        except pypdfium2.PdfiumError as error:
            raise UnreadableError("The page cannot be drawn", "Get a fresh copy") from error
    else:
        with opened(data, rules) as picture:
            long, short = rules["ocr"]["smallest_picture"]
            if max(picture.size) < long or min(picture.size) < short:
                return None
            image = fitted(greyed(picture))
    shades = [shade for shade, count in enumerate(image.histogram()) if count]
    return image if shades[-1] - shades[0] > 16 else None
