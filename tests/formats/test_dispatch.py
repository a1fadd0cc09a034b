import errno
import gzip
import json
import random
import socket
import subprocess
import sys
import types
from contextlib import suppress
from importlib import resources

import openpyxl
import pptx
import pytest
from format_samples import (
    epub_of,
    mail_of,
    outlook_properties,
    rar_of,
    sevenzip_of,
    tar_of,
    zip_of,
)
from office_files import docx, odf, paragraph, run, saved, unzipped, zipped
from pdf_samples import by_hand
from support import ROOT, run_json, write_files

from stages.common.document import Block, Span
from stages.common.errors import UnreadableError
from stages.common.markdown import to_markdown
from stages.common.rulebook import Rules
from stages.convert import convert
from stages.convert.compound import compound_file
from stages.convert.names import hint_for, is_digestible, withheld

KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\nbm90IGEga2V5\n-----END OPENSSH PRIVATE KEY-----\n"


def test_what_names_say():
    rules = Rules()
    assert {hint_for(name, rules) for name in ("a.pdf", "a.MD", "a.txt", "csv", "a.unknown", "a.zip")} == {""}
    assert hint_for("A.CSV", rules) == hint_for("a.tsv", rules) != ""
    assert [is_digestible(name, rules) for name in ("a.MP4", "a.bin", "mp4")] == [False, True, True]
    names = (".git", "~$a.docx", ".env", "ID_RSA", "talk.key", "id_rsa.md")
    assert [withheld(name, rules) for name in names] == [
        "hidden",
        "hidden",
        "credential",
        "credential",
        "",
        "",
    ]
    shown = Rules({"formats": {"withhold": {"hidden": False}}})
    assert [withheld(name, shown) for name in (".notes", ".env")] == ["", "credential"]


def test_reading_text_imports_nothing_heavy():
    script = (
        "import sys, stages.convert.names; from stages.common.rulebook import Rules;"
        "stages.convert.convert(b'# a', '', Rules(), str);"
        "print({'markitdown', 'lxml', 'py7zr', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("data", "code", "cause"),
    [
        (b"", "empty", "empty"),
        (b" \n\t", "empty", "white space"),
        (b"<html><script>draw()</script>", "empty", "Nothing to read"),
        (bytes(500), "unsupported", "not text"),
        (random.Random(1).randbytes(5000), "unsupported", "not text"),
        (b"ID3\x03" + bytes(99), "unsupported", "audio"),
        (KEY, "unsupported", "private key"),
        (json.dumps({"type": "service_account", "private_key": KEY}), "unsupported", "private key"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1 cut", "damaged", "damaged"),
    ],
    ids=range(9),
)
def test_refusals(read, data, code, cause):
    error = read.refusal(data)
    assert error.code == code
    assert cause in error.cause


def test_texts_about_keys_and_formats_are_text(read):
    for text in (
        f"A key looks like this:\n\n{KEY}",
        "A file starts with %PDF-1.7 and so on.",
        "BMW and MZ bikes",
    ):
        assert read(text).format == "text"
    assert read(KEY, formats={"withhold": {"credential": False}}).blocks


def test_a_document_in_a_zip_is_bound_by_the_limit_too(read):
    assert read.refusal(epub_of(["x" * 5000]), limits={"expanded_bytes": 5000}).code == "limit"


def test_a_new_format_takes_one_module_and_one_rule(read, monkeypatch):
    def read_log(data, reading):
        reading.blocks.extend(
            Block(spans=[Span(word + "\udc80", "Font")]) for word in data.decode().split()[1:]
        )
        raise KeyError("at 0x7f00")

    monkeypatch.setitem(sys.modules, "stages.convert.ship", types.SimpleNamespace(read=read_log))
    formats = {"formats": {"ship": {"reader": "ship", "signature": "SHIP"}}}
    document = read("SHIP ahoy", formats=formats)
    assert document.blocks[0].spans == [Span("ahoy\ufffd", "Font")]
    cause = "The ship file is damaged or unusual (KeyError)"
    assert document.problems[0].cause == read.refusal("SHIP", formats=formats).cause == cause


def test_a_full_disk_is_not_blamed_on_the_file():
    def keep(content):
        raise OSError(errno.ENOSPC, "full")

    with pytest.raises(OSError, match="full"):
        convert(zip_of({"a": "x"}), "", Rules(), keep)


def linking_files(address):
    page = (
        f'<html><link rel=stylesheet href="{address}/s"><style>@import url({address}/i);</style>'
        f'<script src="{address}/j"></script><iframe src="{address}/f"></iframe><img src="{address}/p">Words'
    )
    doctype = f'<?xml version="1.0"?><!DOCTYPE a SYSTEM "{address}/d" [<!ENTITY e SYSTEM "{address}/e">]>'
    include = f'<include xmlns="http://www.w3.org/2001/XInclude" href="{address}/x"/>'
    mail = mail_of()
    mail.add_alternative(page, subtype="html")
    cell = {"cell_type": "markdown", "source": f"![a]({address}/n)"}
    outside = f'<Relationship Id="o" Type="x/image" Target="{address}/o" TargetMode="External"/></Rel'
    word = unzipped(
        docx(paragraph(run("Words") + '<w:r><w:drawing><a:blip r:link="o"/></w:drawing></w:r>'), styles="")
    )
    word["word/document.xml"] = doctype.encode() + word["word/document.xml"].replace(b"Words", b"Words &e;")
    book, deck = openpyxl.Workbook(), pptx.Presentation()
    book.active["A1"] = f'=WEBSERVICE("{address}/w")'
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Words"
    packages = {"a.docx": word, "a.xlsx": unzipped(saved(book)), "a.pptx": unzipped(saved(deck))}
    for parts in packages.values():
        parts |= {
            name: parts[name].replace(b"</Rel", outside.encode()) for name in parts if name.endswith(".rels")
        }
    action = f"<</S/URI/URI({address}/u)>>".encode()
    return {name: zipped(parts) for name, parts in packages.items()} | {
        "a.pdf": by_hand(
            b"BT/F1 12 Tf 72 700 Td(Words on a page that links elsewhere.)Tj ET",
            catalog=b"/OpenAction" + action,
            page=b"/Annots[<</Subtype/Link/Rect[0 0 99 99]/A" + action + b">>]",
        ),
        "a.odt": odf(
            "text", f'<text:p>Words<draw:frame><draw:image xlink:href="{address}/g"/></draw:frame></text:p>'
        ),
        "a.svg": f'{doctype}<svg><image href="{address}/v"/><text>Words</text></svg>',
        "a.html": page,
        "a.xml": f"{doctype}<a>x &e;{include}</a>",
        "a.rss": f"{doctype}<rss><channel><title>x &e;</title><link>{address}/l</link></channel></rss>",
        "a.eml": mail.as_bytes(),
        "a.epub": epub_of([page]),
        "a.ipynb": json.dumps({"nbformat": 4, "cells": [cell]}),
        "a.md": f"# A\n\n![a]({address}/m)",
        "a.rst": f".. raw:: html\n   :url: {address}/r\n",
        "a.txt": address,
        "a.rtf": rf'{{\rtf1 Words{{\field{{\*\fldinst INCLUDEPICTURE "{address}/t" \\d}}}}}}',
    }


def test_no_document_causes_a_network_request(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        files = linking_files(address)
        write_files(tmp_path / "in", files)
        proxies = dict.fromkeys(("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"), address)
        report = run_json("convert", tmp_path / "in", "--out-dir", tmp_path / "out", env=proxies)
        assert (report["converted"], report["problems"]) == (len(files), [])
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def samples():
    files = {"a.txt": b"alpha" * 9, "b/c.txt": b"beta"}
    message = compound_file(outlook_properties({0x0037: "Hi", 0x1000: "Body"}, 32))
    packed = [
        zip_of(files),
        tar_of(files),
        sevenzip_of(files),
        rar_of(files),
        gzip.compress(b"alpha"),
        message,
    ]
    texts = [*linking_files("x").values(), "a,b\n1,2\n3,4\n", '{"a": [1, {"b": "c"}]}']
    return packed + [text.encode() if isinstance(text, str) else text for text in texts]


def test_garbled_files_give_a_result_or_a_clear_error(read):
    chance, outcomes = random.Random(7), 0
    for sample in samples():
        for _ in range(12):
            data = bytearray(sample)
            for _ in range(chance.randint(1, 4)):
                start = chance.randrange(len(data))
                data[start : start + chance.choice((0, 1, 1, 9))] = chance.randbytes(chance.choice((1, 1, 3)))
            with suppress(UnreadableError):
                assert to_markdown(read(bytes(data))).encode()
                outcomes += 1
    assert outcomes > 100


def test_a_map_of_the_memory_is_no_document(read):
    error = read.refusal((resources.files("memorise.portable") / "page" / "map.html").read_bytes())
    assert (error.code, error.cause) == ("unsupported", "The file is a map that `memorise view` wrote")
