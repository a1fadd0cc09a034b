"""An EMF, WMF or SVM picture as a file of its own."""

from stages.convert.office.common import vector
from stages.convert.office.common.writer import Writer
from stages.convert.reading import Reading


def read(data: bytes, reading: Reading) -> None:
    text, bitmaps = vector.contents(data, reading)
    Writer(reading).write([text, *bitmaps])
