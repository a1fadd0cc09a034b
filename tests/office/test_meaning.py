"""Looks, numbers and ticks that LibreOffice cannot write for `test_every_format`, and what is reported."""

import pytest
from office_files import docx, odf, outline, paragraph, read, run, texts, unzipped, zipped

from stages.convert.compound import compound_file
from stages.convert.office.common.content import line, paragraphs
from stages.convert.office.common.slide_order import Box, Shape, in_reading_order
from stages.convert.office.sheets.number_format import formatter


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("#,##0;[Red]#,##0", "-1,500"),
        ('"$"0_);[Color10]"$"0', "-$1500"),
        ("[Red][<0]0;0", "-1500"),
        ('"+"0;[Red]0', "-1500"),
        ("General;[Red]General", "-1500"),
        ("0;[Red]-0", "-1500"),
        ("0;[Red](0)", "(1500)"),
        ('0;[Red]0" CR"', "1500 CR"),
    ],
)
def test_a_negative_that_only_its_colour_shows_keeps_its_sign(code, shown):
    assert formatter(code)(-1500) == shown
    assert "-" not in formatter(code)(1500)


def test_a_level_that_never_restarts_runs_on():
    levels = "".join(
        f'<w:lvl w:ilvl="{index}"><w:start w:val="1"/>{more}<w:lvlText w:val="%{index + 1}."/></w:lvl>'
        for index, more in enumerate(['<w:numFmt w:val="upperLetter"/>', '<w:lvlRestart w:val="0"/>'])
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="1">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
    )
    body = "".join(
        paragraph("x", f'<w:numPr><w:ilvl w:val="{at}"/><w:numId w:val="1"/></w:numPr>') for at in "0101"
    )
    assert [label for _, label, _ in outline(read(docx(body, numbering=numbering)))] == [
        "A.",
        "1.",
        "B.",
        "2.",
    ]


def test_a_run_may_take_back_the_strike_of_its_style_or_be_raised_by_hand():
    styles = '<w:style w:styleId="Void"><w:rPr><w:strike/></w:rPr></w:style>'
    runs = (
        run("old ")
        + run("10", '<w:strike w:val="0"/>')
        + run("3", '<w:strike w:val="0"/><w:position w:val="8"/>')
    )
    assert texts(read(docx(paragraph(runs, '<w:pStyle w:val="Void"/>'), styles=styles))) == ["~~old~~ 10^3"]


def test_excel_xml_has_looks_by_style_and_by_run():
    workbook = """<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
    xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Styles>
    <Style ss:ID="s"><Font ss:StrikeThrough="1"/></Style></Styles>
    <Worksheet ss:Name="S"><Table><Row><Cell ss:StyleID="s"><Data ss:Type="Number">5</Data></Cell>
    <Cell><ss:Data ss:Type="String" xmlns="http://www.w3.org/TR/REC-html40"
    ><S>9</S><Font>10</Font><Sup>6</Sup></ss:Data>
    </Cell></Row></Table></Worksheet></Workbook>"""
    assert texts(read(workbook))[-1] == "~~5~~ | ~~9~~10^6"


def test_a_check_box_without_a_caption_stands_in_its_row():
    forms = "".join(
        f'<f:checkbox xml:id="c{at}" f:current-state="{state}"/>' for at, state in enumerate(["checked", ""])
    )
    rows = "".join(
        f"<table:table-row><table:table-cell><text:p>{task}</text:p></table:table-cell>"
        f'<table:table-cell><draw:control draw:control="c{at}"/></table:table-cell></table:table-row>'
        for at, task in enumerate(["Pack", "Ship"])
    )
    table = (
        f'<table:table table:name="S"><office:forms xmlns:f="f">{forms}</office:forms>{rows}</table:table>'
    )
    assert texts(read(odf("spreadsheet", table)))[1:] == ["Pack | ☒", "Ship | ☐"]


def test_framed_cards_are_read_one_at_a_time_whatever_their_sizes():
    frames = [Shape(Box(0, 0, 5, 6), []), Shape(Box(6, 0, 20, 6), [])]
    boxes = {"a": Box(0, 0, 5, 2), "c": Box(6, 0, 20, 2), "b": Box(0, 3, 5, 5), "d": Box(6, 3, 20, 5)}
    shapes = [Shape(box, [line(text)]) for text, box in boxes.items()]
    assert "".join(part.text for part in paragraphs(in_reading_order(frames + shapes))) == "abcd"
    assert "".join(part.text for part in paragraphs(in_reading_order(shapes))) == "acbd"


@pytest.mark.parametrize(
    ("part", "said"),
    [
        ("word/ink/ink1.xml", "Ink"),
        ("word/activeX/activeX1.xml", "ActiveX"),
        ("word/vbaProject.bin", "Macros"),
    ],
)
def test_parts_that_are_not_read_are_reported(part, said):
    [problem] = read(zipped(unzipped(docx(paragraph("Text"))) | {part: "<x/>"})).problems
    assert said in problem.cause


def test_unknown_pictures_and_objects_are_reported():
    drawn = '<w:r><w:object><a:blip r:embed="picture"/><o:OLEObject r:id="thing"/></w:object></w:r>'
    file = docx(
        paragraph(run("Text") + drawn), picture=b"\0" * 600, thing=compound_file({"VisioDocument": b"x"})
    )
    assert [problem.cause.split()[0] for problem in read(file).problems] == ["Embedded", "Pictures"]
