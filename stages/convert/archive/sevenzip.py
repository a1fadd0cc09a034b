"""7z through py7zr. libarchive steps in for the methods that it lacks, such as BCJ2."""

import io

import py7zr
from py7zr.io import Py7zBytesIO, Py7zIO, WriterFactory

from stages.common.errors import UnreadableError
from stages.common.programs import libarchive
from stages.convert.archive import native
from stages.convert.archive.unpacking import Unpacking, damaged
from stages.convert.passwords import locked
from stages.convert.reading import Reading


class _Receiver(WriterFactory):
    """Holds one member at a time. py7zr has checked a member by the time it starts on the next."""

    def __init__(self, unpacking: Unpacking, entries: list[tuple[str, int]]) -> None:
        self._unpacking = unpacking
        self._entries = entries
        self._current: tuple[str, Py7zIO] | None = None

    def create(self, filename: str) -> Py7zIO:
        self.hand_on()
        name, size = self._entries[int(filename.rpartition("/")[2])]
        self._current = name, Py7zBytesIO(name, size)
        return self._current[1]

    def hand_on(self) -> None:
        if self._current:
            name, content = self._current
            content.seek(0)
            self._current = None
            self._unpacking.add(name, [content.read()])


def read(data: bytes, reading: Reading) -> None:
    is_locked = False
    for password in (None, *reading.passwords):
        reading.document.members.clear()
        try:
            _unpack(data, password, reading)
        except (UnreadableError, MemoryError):
            raise
        except py7zr.PasswordRequired:
            is_locked = True
        except py7zr.UnsupportedCompressionMethodError:
            native.read(data, reading)
            return
        except Exception:  # with a wrong password, anything can go wrong
            if is_locked:
                continue
            if not libarchive.find():
                raise damaged() from None
            native.read(data, reading)  # libarchive may read what py7zr cannot
            return
        else:
            return
    raise locked(reading.passwords)


def _unpack(data: bytes, password: str | None, reading: Reading) -> None:
    unpacking = Unpacking(reading)
    with py7zr.SevenZipFile(io.BytesIO(data), password=password) as archive:
        files = [
            file for file in archive.files if not (file.is_directory or file.is_symlink or file.is_junction)
        ]
        entries = [(file.filename, file.uncompressed) for file in files]
        unpacking.expect([size for _, size in entries])
        # py7zr gives up on a whole archive over one name such as "../x", so it is only shown numbers.
        for file in archive.files:
            file.file_properties()["filename"] = "other"
        for number, file in enumerate(files):
            file.file_properties()["filename"] = str(number)
        wanted = [str(number) for number, entry in enumerate(entries) if unpacking.admits(*entry)]
        receiver = _Receiver(unpacking, entries)
        archive.extract(targets=wanted, factory=receiver)
        receiver.hand_on()
