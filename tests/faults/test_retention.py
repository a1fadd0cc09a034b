"""Ways in which the only copy of a document's text could be lost, and must not be."""

import io
import os
import unicodedata

import py7zr
import pytest
from support import stored_bytes, write_files, zipped

import memorise

LOG = "The lighthouse lamp was replaced."
# Made with `zip -P sesame-street` for log.md, and without a password for open.md.
HALF_ENCRYPTED = (
    "504b03040a0009000000fa44995d053f06642d00000021000000060000006c6f672e6d643679622cc29afad44e74f731b0b4"
    "4a0f2c44cb25b8eafd28b25f82b1e521785d67152c321998a1d8a68e064e6d504b0708053f06642d00000021000000504b03"
    "040a0000000000fa44995d34a27bf50a0000000a000000070000006f70656e2e6d644f70656e20746578742e504b01021e03"
    "0a0009000000fa44995d053f06642d00000021000000060000000000000000000000a481000000006c6f672e6d64504b0102"
    "1e030a0000000000fa44995d34a27bf50a0000000a000000070000000000000000000000a481610000006f70656e2e6d6450"
    "4b0506000000000200020069000000900000000000"
)


def encrypted(files, password="sesame-street"):
    buffer = io.BytesIO()
    with py7zr.SevenZipFile(buffer, "w", password=password) as archive:
        for name, text in files.items():
            archive.writestr(text, name)
    return buffer.getvalue()


@pytest.mark.parametrize("kind", ["folder", "mount point", "link"])
def test_a_missing_source_that_the_configuration_declares_is_retained(tmp_path, monkeypatch, home, kind):
    disk = write_files(tmp_path / "disk", {"log.md": LOG})
    if kind == "link":
        if os.name == "nt":
            pytest.skip("needs links")
        (tmp_path / "link").symlink_to(disk)
    config = tmp_path / "memorise.yaml"
    config.write_text("sources: [link]" if kind == "link" else "sources: [disk]")
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "ismount", lambda _: kind == "mount point")
        fingerprint = memorise.digest(config=config)["fingerprint"]
    disk.rename(tmp_path / "unplugged")
    if kind == "mount point":
        disk.mkdir()
    report = memorise.digest()
    assert (report["retained"], report["fingerprint"]) == (1, fingerprint)
    assert memorise.recall("lighthouse lamp")["hits"][0]["source"] == "disk"
    assert memorise.status()["projects"][0]["sources"] == [{"path": str(disk), "present": False}]
    config.write_text("sources: []")
    assert memorise.digest()["documents"]["removed"] == 1
    assert b"lighthouse" not in stored_bytes(home)


def test_a_missing_file_with_a_decomposed_name_is_retained(tmp_path):
    name = unicodedata.normalize("NFD", "café.md")
    memorise.digest(write_files(tmp_path, {name: LOG}) / name)
    (tmp_path / name).unlink()
    assert memorise.digest(dry_run=True)["documents"]["removed"] == 0
    assert memorise.digest()["retained"] == 1


def test_a_reset_of_a_damaged_memory_keeps_retained_documents(tmp_path, home):
    disk = write_files(tmp_path / "disk", {"log.md": LOG})
    fingerprint = memorise.digest(disk)["fingerprint"]
    disk.rename(tmp_path / "unplugged")
    (home / "projects" / "default" / "memory.json").write_text("{")
    assert memorise.digest(reset=True)["fingerprint"] == fingerprint
    memorise.remove(disk)
    assert b"log.md" not in stored_bytes(home)


def test_text_that_needed_a_password_outlives_a_reset_and_a_rename(tmp_path):
    docs = write_files(tmp_path / "docs", {"a.zip": zipped({"b.7z": encrypted({"log.md": LOG})})})
    passwords = write_files(tmp_path, {"words": "sesame-street"}) / "words"
    fingerprint = memorise.digest(docs, password_file=passwords)["fingerprint"]
    assert memorise.digest(reset=True)["fingerprint"] == fingerprint
    (docs / "a.zip").rename(docs / "c.zip")
    assert memorise.digest()["retained"] == 1
    assert memorise.recall("lighthouse lamp")["hits"][0]["doc"] == "c.zip/b.7z/log.md"


def test_a_file_that_is_only_partly_open_today_keeps_all_of_its_text(tmp_path):
    docs = write_files(tmp_path / "docs", {"mixed.zip": bytes.fromhex(HALF_ENCRYPTED)})
    passwords = write_files(tmp_path, {"words": "wrong\r\nsesame-street \r\n"}) / "words"
    assert memorise.digest(docs)["documents"]["added"] == 1
    assert memorise.digest(password_file=passwords)["documents"]["added"] == 1
    assert memorise.verify()["ok"]
    assert memorise.digest(reset=True)["documents"]["unchanged"] == 2


def test_a_password_file_among_the_documents_is_never_stored(docs, home):
    write_files(docs, {"words.txt": "sesame-street"})
    report = memorise.digest(docs, password_file=docs / "words.txt")
    assert [problem["doc"] for problem in report["problems"]] == ["words.txt"]
    assert memorise.digest()["fingerprint"] == report["fingerprint"]
    assert b"sesame" not in stored_bytes(home)
