"""A quick look at a photo. Tesseract takes long over leaves and gravel, and finds words in them."""

import math

from PIL import Image, ImageOps

from stages.ocr.retouching import retouched
from stages.ocr.shapes import Row, rows_of

_SIDES = 1600, 400  # pixels along the longer side: for print, and for the large letters of a sign
_PAGE_ROWS, _PAGE_SHAPES = 3, 10  # so many rows of so many shapes do not come about by chance
_SAMPLES = 10
_SAMPLE_HEIGHT = 32  # pixels


def is_photo(image: Image.Image) -> bool:
    """Whether it has neither a scan's white paper nor the one flat ground of a screenshot or drawing."""
    shades, pixels = image.histogram(), image.width * image.height
    return sum(shades[215:]) < 0.6 * pixels and max(shades) < 0.3 * pixels


def likely_writing(photo: Image.Image) -> Image.Image | None:
    """What looks most like writing, in black on white, one row under another. None if it shows a page."""
    found: list[tuple[Row, Image.Image]] = []
    for side in _SIDES if max(photo.size) > 2 * _SIDES[-1] else _SIDES[:1]:
        small = photo.reduce(math.ceil(max(photo.size) / side))
        for view in (small, ImageOps.invert(small), small.transpose(Image.Transpose.ROTATE_90)):
            rows = rows_of(view)
            if sum(row.shapes >= _PAGE_SHAPES for row in rows) >= _PAGE_ROWS:
                return None
            found += [(row, view) for row in rows]
    best = sorted(found, key=lambda pair: -pair[0].promise)[:_SAMPLES]
    best.sort(key=lambda pair: pair[0].box.top / pair[1].height)
    samples = [_sample(row, view) for row, view in best]
    step = 2 * _SAMPLE_HEIGHT
    width = max((sample.width for sample in samples), default=0)
    sheet = Image.new("L", (width + step, (len(samples) + 1) * step), 255)
    for number, sample in enumerate(samples):
        sheet.paste(sample, (step // 2, step // 2 + number * step))
    return sheet


def _sample(row: Row, view: Image.Image) -> Image.Image:
    left, top, right, bottom = row.box
    margin = (bottom - top) / 6
    part = view.crop(
        (
            max(0, left - margin),
            max(0, top - margin),
            min(view.width, right + margin),
            min(view.height, bottom + margin),
        )
    )
    scale = _SAMPLE_HEIGHT / (bottom - top)
    return retouched(part, (round(part.width * scale), round(part.height * scale)), blur=0, darken=1)
