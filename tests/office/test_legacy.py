"""The .doc and .ppt files here are made by LibreOffice itself."""

import socket
import threading
from base64 import b64encode
from uuid import UUID

import psutil
import pytest
import xlwt
from office_files import KEPT, fonts, odf, outline, read, saved, texts
from pptx import Presentation
from support import needs

from stages.common.programs import libreoffice
from stages.convert.office.common.embedded import Storage

pytestmark = needs("soffice")


def made(data, suffix, target):
    return libreoffice.convert(libreoffice.find(), data, suffix, target, 200)


@pytest.fixture(scope="module")
def listener():
    """A port on this machine, and the connections that it has had."""
    calls = []
    with socket.create_server(("127.0.0.1", 0)) as server:

        def answer():
            try:
                while True:
                    with server.accept()[0]:
                        calls.append("connection")
            except OSError:
                pass

        threading.Thread(target=answer, daemon=True).start()
        yield server.getsockname()[1], calls


@pytest.fixture(scope="module")
def doc(listener):
    link = f"http://127.0.0.1:{listener[0]}/picture.png"
    frames = "".join(
        f'<draw:frame text:anchor-type="{anchor}" svg:width="2cm" '
        f'svg:height="2cm"><draw:image xlink:href="{link}"/></draw:frame>'
        for anchor in ("as-char", "paragraph")
    )
    style = (
        '<style:style style:name="T" style:family="text">'
        '<style:text-properties fo:font-family="SutonnyMJ"/></style:style>'
    )
    body = (
        '<text:h text:outline-level="1">Plan</text:h><text:p>'
        '<text:span text:style-name="T">Avgvi</text:span></text:p>'
        f"<text:p>Printed <text:date>today</text:date>{frames}</text:p>"
    )
    data = made(odf("text", body, automatic=style, flat=True), "fodt", "doc")
    assert link.encode("utf-16-le") in data
    return data


@pytest.fixture(scope="module")
def ppt():
    presentation = Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Harvest", "চা"
    slide.notes_slide.notes_text_frame.text = "Slowly"
    return made(saved(presentation), "pptx", "ppt")


def test_doc_keeps_fonts_and_neither_fetches_links_nor_shows_todays_date(doc, listener):
    document = read(doc)
    assert texts(document) == ["Plan", "Avgvi", "Printed"]
    assert ("Avgvi", "SutonnyMJ") in fonts(document)
    assert (document.format, document.problems) == ("doc", [])
    assert listener[1] == []


def test_a_document_taken_out_of_its_container_still_opens(doc):
    document = read(Storage(doc).as_file())
    assert (texts(document)[0], document.problems) == ("Plan", [])


@pytest.mark.parametrize(
    ("kind", "suffix", "target"), [("text", "fodt", "doc"), ("presentation", "fodp", "ppt")]
)
def test_an_embedded_workbook_is_a_member(kind, suffix, target):
    book = xlwt.Workbook()
    book.add_sheet("Inner").write(0, 0, "Nested")
    identified = bytearray(saved(book))  # LibreOffice embeds only what has the class id of its program
    root = identified.index("Root Entry".encode("utf-16-le"))
    identified[root + 80 : root + 96] = UUID("00020820-0000-0000-c000-000000000046").bytes_le
    data = f"<office:binary-data>{b64encode(identified).decode()}</office:binary-data>"
    size = 'svg:width="2cm" svg:height="2cm"'
    frame = f"<draw:frame {size}><draw:object-ole>{data}</draw:object-ole></draw:frame>"
    body = f"<text:p>Host{frame}</text:p>" if kind == "text" else f"<draw:page>{frame}</draw:page>"
    document = read(made(odf(kind, body, flat=True), suffix, target))
    assert [texts(read(KEPT[member.content])) for member in document.members] == [["Inner", "Nested"]]
    assert "Nested" not in texts(document)


def test_ppt(ppt):
    assert outline(read(ppt)) == [
        ("heading", "", "Harvest"),
        ("item", "", "চা"),
        ("note", "Speaker notes", "Slowly"),
    ]


def test_without_libreoffice_the_bare_text_is_read_and_the_remedy_given(doc, ppt, monkeypatch):
    monkeypatch.setattr(libreoffice, "find", lambda: None)
    assert texts(read(doc))[:2] == ["Plan", "Avgvi"]
    document = read(ppt)
    assert [(block.text, block.slide) for block in document.blocks] == [
        ("Harvest", 1),
        ("চা", 1),
        ("Slowly", 1),
    ]
    assert document.problems[0].code == "tool"
    assert libreoffice.INSTALL in document.problems[0].remedy
    assert libreoffice.probe().version == ""


def test_past_its_time_it_is_stopped(doc):
    document = read(doc, libreoffice_seconds=0.2)
    assert "libreoffice_seconds" in document.problems[0].cause
    assert not [child for child in psutil.Process().children(recursive=True) if "office" in child.name()]


def test_probe_gives_the_version():
    assert libreoffice.probe().version[0].isdigit()
