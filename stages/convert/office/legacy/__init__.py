"""Word and PowerPoint files from before 2007, which LibreOffice turns into OpenDocument."""

from stages.common.errors import UnreadableError
from stages.common.programs import libreoffice
from stages.convert.limits import exceeded
from stages.convert.office import encrypted, opendocument
from stages.convert.office.common.embedded import Storage
from stages.convert.office.common.errors import RESAVE
from stages.convert.office.common.writer import Writer
from stages.convert.office.legacy import streams
from stages.convert.reading import Reading

_ENCRYPTED_SLIDES = b"\xdf\xc4\xd1\xf3"  # a token in the stream "Current User"


def read(data: bytes, reading: Reading) -> None:
    storage = Storage(data)
    if _is_encrypted(storage):
        data = encrypted.decrypt(data, reading)
        storage = Storage(data)
    is_word = "WordDocument" in storage
    try:
        converted = _convert(data, "doc" if is_word else "ppt", reading)
    except UnreadableError as error:
        _read_bare_text(storage, error, reading)
    else:
        opendocument.read(converted, reading, converted=True)
    writer = Writer(reading)
    writer.title(storage.title())
    writer.embed_objects(storage, "ObjectPool/")
    for number, data in enumerate(streams.slide_objects(storage, reading.rules), 1):
        writer.embed(f"Object {number}", data)


def _is_encrypted(storage: Storage) -> bool:
    word_flags = int.from_bytes(storage.read("WordDocument")[10:12], "little")
    return bool(word_flags & 0x100) or storage.read("Current User")[12:16] == _ENCRYPTED_SLIDES


def _convert(data: bytes, suffix: str, reading: Reading) -> bytes:
    program = libreoffice.find()
    if not program:
        remedy = f"Install it with {libreoffice.INSTALL}, or save the file as .{suffix}x"
        raise UnreadableError(f"A .{suffix} file needs LibreOffice, which is not installed", remedy, "tool")
    seconds = reading.rules["office"]["libreoffice_seconds"]
    try:
        converted = libreoffice.convert(program, data, suffix, "odt" if suffix == "doc" else "odp", seconds)
    except TimeoutError:
        raise exceeded("libreoffice_seconds", "The time that LibreOffice took", reading.rules) from None
    if not converted:
        raise UnreadableError(
            "LibreOffice could not open it", f"{RESAVE}; or check that Writer and Impress are installed"
        )
    return converted


def _read_bare_text(storage: Storage, problem: UnreadableError, reading: Reading) -> None:
    """Read only the plain text, without LibreOffice, and report the file as partly read."""
    writer = Writer(reading)
    if "WordDocument" in storage:
        writer.write(streams.word(storage))
    else:
        for number, pieces in streams.slides(storage):
            writer.write_slide(number, pieces)
    if not reading.blocks:
        raise problem
    cause = f"{problem.cause}, so only its bare text was read, without fonts or pictures"
    reading.problem(cause, problem.remedy, problem.code)
