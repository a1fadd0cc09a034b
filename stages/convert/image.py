"""Picture files: each page is a scan."""

from stages.convert.reading import Reading


def read(data: bytes, reading: Reading) -> None:
    reading.scan(data)
