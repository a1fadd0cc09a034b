"""Picture files. Their text is left to OCR: one scan, or one for each page of a TIFF."""

from itertools import count

from stages.common.errors import UnreadableError
from stages.common.pictures import as_png, check_size, greyed, opened
from stages.convert.reading import Reading

_SUBFILE_TYPE, _THUMBNAIL = 254, 1  # a TIFF tag, and its bit for a small copy of another page


def read(data: bytes, reading: Reading) -> None:
    with opened(data, reading.rules) as image:
        if image.format != "TIFF" or not getattr(image, "is_animated", False):
            reading.scan(data)
            return
    scans = reading.document.scans
    try:
        _read_pages(data, reading)
    except UnreadableError as error:
        if not scans:
            raise
        reading.problem(f"Nothing after page {len(scans)} was read: {error.cause}", error.remedy, error.code)


def _read_pages(data: bytes, reading: Reading) -> None:
    with opened(data, reading.rules) as image:
        for frame in count():
            try:
                image.seek(frame)
            except EOFError:
                return
            if not image.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL:
                check_size(image.size, reading.rules)
                page = greyed(image)
                if image.mode == "1":  # stay black and white, which is quicker to compress than grey
                    page = page.convert("1")
                reading.scan(as_png(page), page=len(reading.document.scans) + 1)
