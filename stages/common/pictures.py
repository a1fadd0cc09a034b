"""Open an image or draw a PDF page, as upright grey pixels, within the limit on their number."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PIL import Image, ImageChops, ImageFilter, ImageOps, UnidentifiedImageError

from stages.common.errors import UnreadableError
from stages.common.rulebook import Rules

# Not EPS or WMF, for which Pillow would start other programs.
_FORMATS = [
    "PNG",
    "JPEG",
    "TIFF",
    "GIF",
    "BMP",
    "DIB",
    "WEBP",
    "JPEG2000",
    "PPM",
    "AVIF",
    "ICO",
    "PSD",
    "PCX",
]
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_PATCH = 48  # a square this large nearly always includes blank paper, whose shade shows the lighting
_SHADOW = 70  # paper that varies by more than this, of 255 shades, has a shadow on it
_SKETCH = 800  # pixels along the longer side, enough to see how lines slant
_MOST_SKEW = 20  # degrees
_DPI = 300  # what Tesseract is trained for
_MOST_DRAWN = 40_000_000  # pixels; a larger page is drawn less finely
_LONGEST_SIDE = 30_000  # Tesseract counts in 16 bits


@contextmanager
def opened(data: bytes, rules: Rules) -> Iterator[Image.Image]:
    """The image, not yet decoded. Whatever goes wrong with it inside the block is an UnreadableError."""
    Image.MAX_IMAGE_PIXELS = None  # `check_size` applies the user's limit instead
    formats = ["HEIF"] if data[4:8] == b"ftyp" and data[8:12] in _HEIF_BRANDS else _FORMATS
    if formats is not _FORMATS:
        _register_heif()
    try:
        with Image.open(io.BytesIO(data), formats=formats) as image:
            check_size(image.size, rules)
            yield image
    except UnidentifiedImageError as error:
        cause = "The picture is damaged, or in a format that cannot be read"
        raise UnreadableError(cause, "Save it again as PNG or JPEG") from error
    except (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, RuntimeError) as error:
        raise UnreadableError("The picture is damaged or cut short", "Get a fresh copy") from error


def _register_heif() -> None:
    try:
        import pi_heif
    except ImportError as error:
        cause = "HEIC pictures need an optional package"
        raise UnreadableError(cause, "Install memorise again with its extra `heic`", "tool") from error
    pi_heif.register_heif_opener()


def check_size(size: tuple[int, int], rules: Rules) -> None:
    width, height = size
    if width * height > (limit := rules["limits"]["pixels"]):
        raise UnreadableError(
            f"A picture of {width:,} by {height:,} is past the limit pixels ({limit:,})",
            "Raise it with `rules: {limits: {pixels: ...}}` in memorise.yaml",
            "limit",
        )


def greyed(image: Image.Image) -> Image.Image:
    """The current frame in opaque 8-bit grey, with square pixels, turned as its EXIF data says."""
    across, down = (float(dpi) for dpi in image.info.get("dpi") or (1, 1))
    if down > 0 and 1.4 < across / down < 4.5:  # a fax
        image = image.resize((image.width, round(image.height * across / down)))
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        image = image.convert("I").convert("F")
        darkest, lightest = (float(value) for value in image.getextrema())  # type: ignore[arg-type]
        scale = 255 / (lightest - darkest or 1)
        return image.point(lambda value: value * scale - darkest * scale).convert("L")
    if image.mode == "LAB":
        return image.getchannel("L")
    if not image.has_transparency_data:
        return image.convert("L")
    grey, alpha = image.convert("RGBA").convert("LA").split()
    shades = grey.histogram(alpha)
    backdrop = Image.new("L", image.size, 255 if any(shades[:200]) else 0)  # white letters need a dark one
    return Image.composite(grey, backdrop, alpha)


def drawn(page: Any) -> Image.Image:
    """A page of pypdfium2, without its annotations."""
    width, height = (max(1.0, side) for side in page.get_size())
    scale = max(_DPI / 72, 1500 / max(width, height))
    scale = min(scale, math.sqrt(_MOST_DRAWN / (width * height)), _LONGEST_SIDE / max(width, height))
    image: Image.Image = page.render(scale, grayscale=True, draw_annots=False, may_draw_forms=False).to_pil()
    return image


def evenly_lit(image: Image.Image) -> Image.Image | None:
    """A photographed page without its shadows; None if it has none to speak of."""
    if min(image.size) < 2 * _PATCH:
        return None
    paper = image.reduce(_PATCH // 4).filter(ImageFilter.MaxFilter(5))
    shades = sorted(paper.tobytes())
    if shades[-len(shades) // 10] - shades[len(shades) // 10] < _SHADOW:
        return None
    paper = paper.filter(ImageFilter.BoxBlur(2)).resize(image.size, Image.Resampling.BILINEAR)
    return ImageOps.autocontrast(ImageOps.invert(ImageChops.subtract(paper, image)))


def straightened(image: Image.Image) -> Image.Image:
    """Turned so that its lines are level, if they slant. Tesseract runs slanting columns together."""
    if min(image.size) < _SKETCH // 2:
        return image
    small = image.reduce(math.ceil(max(image.size) / _SKETCH))
    ink = ImageChops.subtract(small.filter(ImageFilter.BoxBlur(4)), small).point(
        lambda shade: min(255, 8 * shade)
    )

    def sharpness(angle: float) -> int:
        """Level lines make the rows of pixels alternate most between ink and paper."""
        turned = ink.rotate(angle, Image.Resampling.NEAREST)
        rows = turned.resize((3, ink.height), Image.Resampling.BOX).tobytes()
        return sum((upper - lower) ** 2 for upper, lower in zip(rows, rows[3:], strict=False))

    rough = max(range(-_MOST_SKEW, _MOST_SKEW + 1), key=sharpness)
    angle = max((rough + step / 5 for step in range(-3, 4)), key=sharpness) if rough else 0
    if abs(angle) < 1 or sharpness(angle) <= 1.5 * sharpness(0):
        return image
    paper = sorted(small.tobytes())[small.width * small.height // 2]
    return fitted(image.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=paper))


def fitted(image: Image.Image) -> Image.Image:
    """No larger than Tesseract can take."""
    scale = _LONGEST_SIDE / max(image.size)
    return scaled(image, scale) if scale < 1 else image


def scaled(image: Image.Image, scale: float) -> Image.Image:
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.LANCZOS)


def as_png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.info.clear()
    image.save(buffer, "PNG", compress_level=2)
    return buffer.getvalue()
