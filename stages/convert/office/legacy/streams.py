"""What is read from doc and ppt files directly: embedded objects, and the bare text if LibreOffice fails."""

import re
import struct
import zlib
from collections.abc import Iterable, Iterator

from stages.common.rulebook import Rules
from stages.convert.compound import OLE_SIGNATURE
from stages.convert.limits import exceeded
from stages.convert.office.common import content
from stages.convert.office.common.content import Piece
from stages.convert.office.common.embedded import Storage

_WORD_97 = 0xC1  # the version from which the text is in pieces, listed in a second stream
_FIELD_MARK = re.compile("([\x13\x14\x15])")  # begin, result and end
_WORD_CONTROLS = dict.fromkeys(range(0x20)) | {9: "\t", 11: "\n", 0x1E: "-", 0x1F: "\u00ad"}

# PowerPoint's record types, after [MS-PPT] 2.13.24.
_SLIDE_ENTRY, _SLIDE_LIST, _OBJECT = 1011, 4080, 4113
_TEXT_ROLE, _WIDE_TEXT, _NARROW_TEXT, _NOTES_OWNER = 3999, 4000, 4008, 1009
_TITLE_ROLES = (0, 6)


def word(storage: Storage) -> list[Piece]:
    """The paragraphs of the body, and then those of notes, headers and text boxes."""
    try:
        text = _without_field_codes(_word_text(storage))
    except (struct.error, IndexError):
        return []
    return [content.line(part.translate(_WORD_CONTROLS)) for part in re.split("[\r\x07\x0c]", text)]


def _word_text(storage: Storage) -> str:
    main = storage.read("WordDocument")
    version, flags, start, end = struct.unpack_from("<2xH6xH12xII", main)
    if version < _WORD_97:
        return main[start:end].decode("cp1252", "replace")
    table = storage.read("1Table" if flags & 0x200 else "0Table")
    (position,) = struct.unpack_from("<I", main, 0x1A2)
    while table[position] == 1:  # formatting, which comes before the list of pieces
        position += 3 + struct.unpack_from("<H", table, position + 1)[0]
    count = (struct.unpack_from("<I", table, position + 1)[0] - 4) // 12
    bounds = struct.unpack_from(f"<{count + 1}I", table, position + 5)
    parts, room = [], len(main)
    for index in range(count):
        (offset,) = struct.unpack_from("<2xI", table, position + 9 + 4 * count + 8 * index)
        length = min(max(bounds[index + 1] - bounds[index], 0), room)
        room -= length
        if offset & 0x40000000:
            offset = (offset & 0x3FFFFFFF) // 2
            parts.append(main[offset : offset + length].decode("cp1252", "replace"))
        else:
            parts.append(main[offset : offset + 2 * length].decode("utf-16-le", "replace"))
    return "".join(parts)


def _without_field_codes(text: str) -> str:
    shown: list[str] = []
    in_code: list[bool] = []  # for each open field
    for part in _FIELD_MARK.split(text):
        if part == "\x13":
            in_code.append(True)
        elif part in ("\x14", "\x15"):
            in_code[-1:] = [bool(in_code[-2:-1] and in_code[-2])] if part == "\x14" and in_code else []
        elif not (in_code and in_code[-1]):
            shown.append(part)
    return "".join(shown)


def slides(storage: Storage) -> Iterator[tuple[int, list[Piece]]]:
    """Each slide's number and text, as of the last time that the file was saved."""
    stream = storage.read("PowerPoint Document")
    try:
        objects, document = _live_objects(stream, storage.read("Current User"))
        lists = {
            instance: body for kind, instance, body in _records(objects[document]) if kind == _SLIDE_LIST
        }
        pages = [objects.get(key, b"") for (key, _), _ in _entries(lists.get(2, b""))]
        notes = {
            struct.unpack_from("<I", atom)[0]: page
            for page in pages
            for kind, _, atom in _records(page)
            if kind == _NOTES_OWNER
        }
        for number, ((key, slide_id), outline) in enumerate(_entries(lists.get(0, b"")), 1):
            pieces = _texts(outline) + _texts(_records(objects.get(key, b"")))
            yield number, pieces + content.speaker_notes(_texts(_records(notes.get(slide_id, b""))))
    except (struct.error, KeyError):
        return


def slide_objects(storage: Storage, rules: Rules) -> Iterator[bytes]:
    """The compound files that are embedded in a presentation."""
    room = rules["limits"]["expanded_bytes"]
    for kind, is_compressed, body in _records(storage.read("PowerPoint Document")):
        if kind == _OBJECT:
            size = int.from_bytes(body[:4], "little") if is_compressed else len(body)
            if (room := room - size) < 0:
                raise exceeded("expanded_bytes", "Its unpacked content", rules)
            try:
                yield zlib.decompressobj().decompress(body[4:], max(size, 1)) if is_compressed else body
            except zlib.error:
                yield OLE_SIGNATURE  # to be reported as a damaged member


def _live_objects(stream: bytes, user: bytes) -> tuple[dict[int, bytes], int]:
    """The newest version of each object by its number, and the number of the document object."""
    offsets: dict[int, int] = {}
    (edit,) = struct.unpack_from("<I", user, 16)
    (document,) = struct.unpack_from("<I", stream, edit + 24)
    while edit:
        earlier, directory = struct.unpack_from("<II", stream, edit + 16)
        entries, position = _body(stream, directory), 0
        while position < len(entries):
            count, first = divmod(struct.unpack_from("<I", entries, position)[0], 1 << 20)
            offsets = (
                dict(enumerate(struct.unpack_from(f"<{count}I", entries, position + 4), first)) | offsets
            )
            position += 4 + 4 * count
        edit = earlier if earlier < edit else 0
    return {key: _body(stream, offset) for key, offset in offsets.items()}, document


def _body(stream: bytes, position: int) -> bytes:
    return stream[position + 8 : position + 8 + struct.unpack_from("<I", stream, position + 4)[0]]


def _records(data: bytes) -> Iterator[tuple[int, int, bytes]]:
    """The type, instance and body of each record, those in containers included."""
    position = 0
    while position + 8 <= len(data):
        options, kind, size = struct.unpack_from("<HHI", data, position)
        is_container = options & 0xF == 0xF
        if not is_container or kind == _SLIDE_LIST:
            yield kind, options >> 4, data[position + 8 : position + 8 + size]
        position += 8 if is_container and kind != _SLIDE_LIST else 8 + size


def _entries(slide_list: bytes) -> list[tuple[tuple[int, int], list[tuple[int, int, bytes]]]]:
    """For each slide: its object's number and its id, and the records of its outline text."""
    entries: list[tuple[tuple[int, int], list[tuple[int, int, bytes]]]] = []
    for record in _records(slide_list):
        if record[0] == _SLIDE_ENTRY:
            entries.append((struct.unpack_from("<I8xI", record[2]), []))
        elif entries:
            entries[-1][1].append(record)
    return entries


def _texts(records: Iterable[tuple[int, int, bytes]]) -> list[Piece]:
    pieces: list[Piece] = []
    is_title = False
    for kind, _, body in records:
        if kind == _TEXT_ROLE:
            is_title = int.from_bytes(body[:4], "little") in _TITLE_ROLES
        elif kind in (_WIDE_TEXT, _NARROW_TEXT):
            text = body.decode("utf-16-le" if kind == _WIDE_TEXT else "latin-1", "replace").replace(
                "\v", "\n"
            )
            lines: list[Piece] = [
                content.line(part) for part in text.split("\r") if part != "*"
            ]  # "*" is a field
            pieces += content.recast(lines, "heading") if is_title else lines
    return pieces
