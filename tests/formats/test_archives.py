import bz2
import gzip
import lzma
import os
import random
import stat
import struct
import subprocess
import tarfile
import zipfile
import zlib
from functools import partial
from pathlib import PureWindowsPath

import inflate64
import pytest
from format_samples import rar_of, sevenzip_of, tar_of, zip_of
from hypothesis import given
from hypothesis import strategies as st
from support import needs, write_files

from stages.common.document import Member
from stages.common.programs import libarchive
from stages.convert.members import tidy_names

needs_libarchive = pytest.mark.skipif(
    not libarchive.find() and not os.environ.get("CI"), reason="libarchive is not installed"
)
FILES = {"a.txt": b"alpha" * 10, "dossier/été.txt": b"beta" * 10, "empty": b""}
PACKERS = [
    zip_of,
    sevenzip_of,
    *(partial(tar_of, compression=kind) for kind in ("", "gz", "bz2", "xz")),
    pytest.param(rar_of, marks=needs_libarchive),
]


def written_by_libarchive(kind, files, **options):
    chunks = []
    with libarchive.load().custom_writer(
        lambda b: chunks.append(bytes(b)) or len(b), kind, **options
    ) as archive:
        for name, content in files.items():
            archive.add_file_from_memory(name, len(content), content)
    return b"".join(chunks)


@pytest.mark.parametrize("pack", PACKERS)
def test_members_come_out_and_nothing_is_written(read, pack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert read.members(pack(FILES)) == FILES
    hostile = {"../../up.txt": b"1", "/etc/root.txt": b"2", "C:\\x\\con.txt": b"3", "UP.txt": b"4"}
    assert list(read.members(pack(hostile))) == ["up.txt", "etc/root.txt", "x/_con.txt", "UP (2).txt"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("pack", PACKERS)
@pytest.mark.parametrize(("limit", "needed"), [("members", 3), ("expanded_bytes", 90)])
def test_limits_just_below_and_above(read, pack, limit, needed):
    assert read.members(pack(FILES), limits={limit: needed}) == FILES
    error = read.refusal(pack(FILES), limits={limit: needed - 1})
    assert error.code == "limit"
    assert f"rules: {{limits: {{{limit}: ...}}}}" in error.remedy


@pytest.mark.parametrize("pack", PACKERS)
def test_one_member_that_is_too_large_costs_only_itself(read, pack):
    assert not read(pack(FILES), limits={"file_bytes": 50}).problems
    document = read(pack(FILES), limits={"file_bytes": 49})
    assert [member.name for member in document.members] == ["dossier/été.txt", "empty"]
    assert "a.txt is past the limit file_bytes" in document.problems[0].cause


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_one_compressed_file(read, compress):
    assert read.members(compress(b"x" * 100), limits={"file_bytes": 100}) == {"": b"x" * 100}
    assert read.refusal(compress(b"x" * 100), limits={"file_bytes": 99}).code == "limit"
    assert read.refusal(compress(b"x" * 100)[:-6]).code == "damaged"


def test_a_compressed_log_that_is_still_being_written(read):
    log = b"".join(b"line %d\n" % number for number in range(9000))
    document = read(gzip.compress(log)[:-500])
    assert log.startswith(read.kept[document.members[0].content])
    assert document.members[0].size > len(log) / 2
    assert "cut short" in document.problems[0].cause


def test_links_are_left_out(read):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert list(read.members(zip_of([(link, "/etc/passwd"), ("a", "x")]))) == ["a"]
    assert list(read.members(tar_of({"link": "/etc/passwd", "a": b"x"}))) == ["a"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Отчёт за год.txt", "cp866"),
        ("年度审计报告.txt", "gbk"),
        ("会議の資料.txt", "cp932"),
        ("Größe.txt", "cp850"),
    ],
)
def test_zip_names_that_are_not_utf8(read, name, encoding):
    stand_in = "#" * len(name.encode(encoding))
    data = zip_of({stand_in: "x"}).replace(stand_in.encode(), name.encode(encoding))
    assert list(read.members(data)) == [name]


def test_tar_names_that_are_not_utf8(read):
    data = tar_of({"été.txt": b"x"}, format=tarfile.GNU_FORMAT, encoding="latin-1")
    assert list(read.members(data)) == ["été.txt"]


def check_passwords(read, data, files):
    for passwords in ((), ("wrong",)):
        error = read.refusal(data, passwords=passwords)
        assert error.code == "password"
        assert "password" in error.cause and "--password-file" in error.remedy and "wrong" not in str(error)
    assert read.members(data, passwords=("wrong", "sésame")) == files


@pytest.mark.parametrize("header_encryption", [False, True])
def test_7z_with_a_password(read, header_encryption):
    check_passwords(read, sevenzip_of(FILES, password="sésame", header_encryption=header_encryption), FILES)


@needs("zip")
def test_zip_with_a_password(read, tmp_path):
    write_files(tmp_path, {"a.txt": "alpha"})
    subprocess.run(["zip", "-q", "-P", "sésame", "a.zip", "a.txt"], cwd=tmp_path, check=True)
    check_passwords(read, (tmp_path / "a.zip").read_bytes(), {"a.txt": b"alpha"})


@needs_libarchive
def test_zip_with_aes(read):
    files = {"a.txt": b"alpha" * 10}
    check_passwords(
        read, written_by_libarchive("zip", files, options="encryption=aes256", passphrase="sésame"), files
    )


def test_encrypted_rar_asks_for_no_repair(read):
    assert read.refusal(rar_of(FILES, encrypted=True)).code == "password"


@needs_libarchive
def test_other_formats_of_libarchive(read):
    files = {"a.txt": b"alpha"}
    assert read.members(written_by_libarchive("cpio", files)) == files
    assert read.members(read.members(written_by_libarchive("ustar", files, filter_name="zstd"))[""]) == files


def test_rar_without_libarchive_says_how_to_get_it(read, monkeypatch, tmp_path):
    monkeypatch.setenv("LIBARCHIVE", str(tmp_path / "missing"))
    error = read.refusal(rar_of(FILES))
    assert (error.code, libarchive.probe().version) == ("tool", "")
    assert "apt install" in error.remedy


def test_deflate64(read):
    content, deflater = b"tide " * 1000, inflate64.Deflater()
    data = bytearray(zip_of({"a": deflater.deflate(content) + deflater.flush()}, zipfile.ZIP_STORED))
    listing = data.rindex(b"PK\x01\x02")
    struct.pack_into("<H", data, listing + 10, 9)
    struct.pack_into("<I", data, listing + 16, zlib.crc32(content))
    struct.pack_into("<I", data, listing + 24, len(content))
    assert read.members(bytes(data)) == {"a": content}


@pytest.mark.parametrize(
    "pack", [pytest.param(zip_of, marks=needs_libarchive), tar_of, partial(tar_of, compression="gz")]
)
def test_what_stands_before_a_cut_is_kept(read, pack):
    data = pack({"a": b"alpha", "b": random.Random(1).randbytes(90_000)})
    document = read(data[:-40_000])
    assert [member.name for member in document.members] == ["a"]
    assert "cut short" in document.problems[0].cause


def test_damage_is_never_silent(read):
    data = zip_of(FILES, zipfile.ZIP_STORED).replace(b"alpha", b"ALPHA")
    assert "(a.txt) is damaged" in read(data).problems[0].cause
    assert read(tar_of(FILES, format=tarfile.USTAR_FORMAT).replace(b"dossier", b"DOSSIER")).problems
    assert read(tar_of(FILES, format=tarfile.USTAR_FORMAT)[:1100]).problems


@given(st.lists(st.text("aA./\\: *\0é", max_size=8) | st.just("é" * 300), min_size=2))
def test_names_are_always_safe_and_unique(names):
    members = [Member(name, "", 0) for name in names]
    tidy_names(members)
    assert len({member.name.casefold() for member in members}) == len(names)
    for member in members:
        assert not PureWindowsPath(member.name).anchor
        assert all(part.strip(". ") and len(part.encode()) < 250 for part in member.name.split("/"))
