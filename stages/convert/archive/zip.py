"""Zip files. libarchive steps in for AES and for a file that has lost its listing."""

import copy
import io
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator

from stages.common.errors import UnreadableError
from stages.common.programs import libarchive
from stages.convert.archive import native
from stages.convert.archive.unpacking import Unpacking, chunks_of, damaged, decode_names, some_members
from stages.convert.passwords import locked
from stages.convert.reading import Reading

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flags
_DEFLATE64, _AES = 9, 99  # methods
_UNICODE_PATH = 0x7075  # an extra field
_KNOWN_METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, _DEFLATE64}


def read(data: bytes, reading: Reading) -> None:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        if libarchive.find():
            native.read(data, reading)  # keeps the members that come before the damage
        raise damaged() from None
    entries = [entry for entry in archive.infolist() if _is_file(entry)]
    unpacking = Unpacking(reading)
    unpacking.expect([entry.file_size for entry in entries])
    if any(entry.compress_type not in _KNOWN_METHODS for entry in entries):
        if not reading.passwords and all(entry.compress_type == _AES for entry in entries):
            raise locked(reading.passwords)
        native.read(data, reading)
        return
    shut: list[str] = []
    broken: list[str] = []
    passwords = _spellings(reading)
    for entry, name in zip(entries, names_of(entries), strict=True):
        if unpacking.admits(name, entry.file_size) and not _unpack(
            archive, entry, name, passwords, unpacking
        ):
            (shut if entry.flag_bits & _ENCRYPTED else broken).append(name)
    if shut:
        unpacking.report(locked(reading.passwords, some_members(shut, len(entries))))
    if broken:
        unpacking.report(damaged(some_members(broken, len(entries))))


def _unpack(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, passwords: list[bytes], unpacking: Unpacking
) -> bool:
    for password in passwords if entry.flag_bits & _ENCRYPTED else [b""]:
        try:
            unpacking.add(name, _chunks(archive, entry, password))
        except (UnreadableError, MemoryError):
            raise
        except Exception:  # each method has its own error, and a wrong password gives any of them
            continue
        return True
    return False


def _chunks(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, password: bytes) -> Iterator[bytes]:
    if entry.compress_type != _DEFLATE64:
        with archive.open(entry, pwd=password) as stream:
            yield from chunks_of(stream)
        return
    # `zipfile` lacks Deflate64, which Windows uses for large files. Marking the entry as stored gets its raw
    # bytes, to inflate here.
    import inflate64

    stored = copy.copy(entry)
    stored.compress_type, stored.file_size = zipfile.ZIP_STORED, entry.compress_size
    del stored.CRC
    inflater, checksum = inflate64.Inflater(), 0
    with archive.open(stored, pwd=password) as stream:
        while packed := stream.read(1 << 14):
            chunk = inflater.inflate(packed)
            checksum = zlib.crc32(chunk, checksum)
            yield chunk
    if checksum != entry.CRC:
        raise zipfile.BadZipFile("wrong checksum")


def _is_file(entry: zipfile.ZipInfo) -> bool:
    return not entry.filename.endswith(("/", "\\")) and not stat.S_ISLNK(entry.external_attr >> 16)


def _spellings(reading: Reading) -> list[bytes]:
    """Each password in each likely encoding, since the zip format does not specify one."""
    encodings = ("utf-8", "cp850", "cp1252")
    spellings = (word.encode(encoding, "ignore") for word in reading.passwords for encoding in encodings)
    return list(dict.fromkeys(filter(None, spellings)))


def names_of(entries: list[zipfile.ZipInfo]) -> list[str]:
    raw = [
        _unicode_path(entry.extra)
        or entry.orig_filename.encode("utf-8" if entry.flag_bits & _UTF8_NAME else "cp437")
        for entry in entries
    ]
    return decode_names(raw, "cp850")


def _unicode_path(extra: bytes) -> bytes:
    position = 0
    while position + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, position)
        if kind == _UNICODE_PATH:
            return extra[position + 9 : position + 4 + size]  # after a version and a checksum
        position += 4 + size
    return b""
