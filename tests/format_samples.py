"""Builds small files of the formats that the readers' tests need."""

import io
import struct
import tarfile
import warnings
import zipfile
import zlib
from email.message import EmailMessage

import py7zr


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(zipfile.ZipInfo(name) if isinstance(name, str) else name, content, method)
    return packed.getvalue()


def tar_of(files, compression="", **options):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}", **options) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            if isinstance(content, str):
                entry.type, entry.linkname = tarfile.SYMTYPE, content
                archive.addfile(entry)
            else:
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def sevenzip_of(files, **options):
    packed = io.BytesIO()
    with py7zr.SevenZipFile(packed, "w", **options) as archive:
        for name, content in files.items():
            archive.writestr(content, "name")
            archive.header.files_info.files[-1]["filename"] = name  # it would refuse some
    return packed.getvalue()


def rar_of(files, encrypted=False):
    """RAR 5 with stored members of under 128 bytes, so that every number takes one byte."""

    def header(body):
        sized = bytes([len(body)]) + body
        return struct.pack("<I", zlib.crc32(sized)) + sized

    packed = b"Rar!\x1a\x07\x01\x00" + header(b"\x01\x00\x00")
    for name, content in files.items():
        extra = b"\x02\x01\x00" if encrypted else b""
        start = bytes([2, 3, len(extra)] if extra else [2, 2])
        details = bytes([len(content), 4, len(content), 0x20]) + struct.pack("<I", zlib.crc32(content))
        packed += (
            header(start + details + bytes([0, 0, len(name.encode())]) + name.encode() + extra) + content
        )
    return packed + header(b"\x05\x00\x00")


def epub_of(chapters, **extra):
    items = "".join(f'<item id="c{n}" href="c{n}.xhtml"/>' for n in range(len(chapters)))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    package = (
        '<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>Tides</dc:title>'
        f"<dc:creator>Ana Reyes</dc:creator></metadata>"
        f"<manifest>{items}</manifest><spine>{spine}</spine></package>"
    )
    pages = {f"book/c{n}.xhtml": f"<html><body>{body}</body></html>" for n, body in enumerate(chapters)}
    return zip_of(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/book.opf"/></container>',
            "book/book.opf": package,
            **dict(reversed(pages.items())),
            **extra,
        }
    )


def mail_of(subject="Tides", body="High water is at noon.", **headers):
    message = EmailMessage()
    usual = {
        "From": "Ana <ana@example.org>",
        "To": "ben@example.org",
        "Date": "Tue, 4 Mar 2025 09:30:00 +0600",
    }
    for name, value in (usual | {"Subject": subject} | headers).items():
        message[name] = value
    message.set_content(body)
    return message


def outlook_properties(values, header=8):
    """{property: text, bytes or a number} as the streams of one storage in a .msg file."""
    streams = {"__properties_version1.0": bytes(header)}
    for number, value in values.items():
        if isinstance(value, int):
            streams["__properties_version1.0"] += struct.pack(
                "<HH4xQ", 3 if value < 2**32 else 64, number, value
            )
        elif isinstance(value, str):
            streams[f"__substg1.0_{number:04X}001F"] = value.encode("utf-16-le")
        else:
            streams[f"__substg1.0_{number:04X}0102"] = value
    return streams
