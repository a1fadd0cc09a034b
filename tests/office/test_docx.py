import base64

import pytest
from office_files import (
    KEPT,
    OOXML,
    SCHEMAS,
    docx,
    fonts,
    outline,
    paragraph,
    png,
    read,
    run,
    texts,
    unzipped,
    zipped,
)

from stages.common.errors import UnreadableError


def style(key, inside, kind="paragraph"):
    return f'<w:style w:type="{kind}" w:styleId="{key}">{inside}</w:style>'


def font(name):
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}"/>'


def item(text, key, level=0):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{key}"/></w:numPr>')


def cell(inside, properties=""):
    return (
        f"<w:tc><w:tcPr>{properties}</w:tcPr>{inside if inside.startswith('<') else paragraph(inside)}</w:tc>"
    )


def table(*rows):
    cells = ("".join(each if each.startswith("<w:t") else cell(each) for each in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def field(code, result):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return mark("begin") + code + mark("separate") + run(result) + mark("end")


NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>'
    '<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="%1(%2)"/></w:lvl>'
    '<w:lvl w:ilvl="2"><w:numFmt w:val="bullet"/><w:lvlText w:val="o"/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
)


def test_headings_come_from_style_names_and_keep_their_numbers():
    styles = style("Titre2", '<w:name w:val="heading 2"/>') + style(
        "Mine", '<w:basedOn w:val="Titre2"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    )
    body = paragraph("Scope", '<w:pStyle w:val="Mine"/>') + paragraph("Text")
    heading = read(docx(body, styles=styles, numbering=NUMBERING)).blocks[0]
    assert (heading.kind, heading.level, heading.text) == ("heading", 2, "1. Scope")


def test_a_bold_line_is_a_heading_where_styles_mark_none():
    lines = [run("Payment terms", "<w:b/>"), "Net thirty days.", run("Never pay twice.", "<w:b/>"), "Thanks"]
    kinds = [block.kind for block in read(docx("".join(map(paragraph, lines)))).blocks]
    assert kinds == ["heading", "paragraph", "paragraph", "paragraph"]


def test_lists_count_nest_and_restart():
    places = [(1, 0), (1, 1), (1, 1), (1, 2), (1, 0), (1, 1), (2, 0), (2, 0)]
    blocks = read(docx("".join(item("x", *place) for place in places), numbering=NUMBERING)).blocks
    assert [block.label for block in blocks] == ["1.", "1(i)", "1(ii)", "", "2.", "2(i)", "7.", "8."]
    assert [block.level for block in blocks] == [level for _, level in places]


def test_fonts_are_inherited_and_themes_resolved():
    minor = '<a:minorFont><a:latin typeface="Themed"/></a:minorFont>'
    theme = f"<a:themeElements><a:fontScheme>{minor}</a:fontScheme></a:themeElements>"
    styles = (
        '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Beaten" w:asciiTheme="minorHAnsi"/></w:rPr>'
        "</w:rPrDefault></w:docDefaults>"
        + style("Base", f"<w:rPr>{font('SutonnyMJ')}</w:rPr>")
        + style("Child", '<w:basedOn w:val="Base"/>')
        + style("Latin", f"<w:rPr>{font('Arial')}</w:rPr>", "character")
    )
    runs = (
        run("D‡j")
        + "<w:r><w:softHyphen/></w:r>"
        + run("L", '<w:rFonts w:cs="Vrinda"/>')
        + '<w:r><w:sym w:font="SutonnyMJ" w:char="F087"/></w:r>'
        + run("Hi", '<w:rStyle w:val="Latin"/>')
        + '<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>'
    )
    body = paragraph("plain", f"<w:rPr>{font('MarkOnly')}</w:rPr>") + paragraph(
        runs, '<w:pStyle w:val="Child"/>'
    )
    assert fonts(read(docx(body, styles=styles, theme=theme))) == [
        ("plain", "Themed"),
        ("D‡j\u00adL‡", "SutonnyMJ"),
        ("Hi", "Arial"),
        ("☑", "Wingdings"),
    ]


def test_tracked_changes_read_as_if_accepted():
    changed = (
        run("Pay ")
        + f"<w:del>{run('ten')}</w:del><w:ins>{run('nine')}</w:ins><w:moveFrom>{run('x')}</w:moveFrom>"
    )
    body = paragraph(changed, "<w:rPr><w:del/></w:rPr>") + paragraph(" pounds")
    body += table(["a", "b"], ["<w:trPr><w:del/></w:trPr>", "gone", "too"])
    assert texts(read(docx(body))) == ["Pay nine pounds", "a | b"]


def test_fields_controls_links_and_equations_show_their_text():
    fraction = "<m:f><m:num><m:r><m:t>a+b</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    form = "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"
    box = f'<w:r><w:fldChar w:fldCharType="begin">{form}</w:fldChar></w:r>'
    body = (
        paragraph(
            field("DATE", "1 May")
            + f"<w:hyperlink>{run(' link ')}</w:hyperlink><m:oMath>{fraction}</m:oMath>"
        )
        + f"<w:sdt><w:sdtContent>{paragraph('Chosen')}</w:sdtContent></w:sdt>"
        + paragraph(box + '<w:r><w:fldChar w:fldCharType="end"/></w:r>' + run(" Agreed"))
    )
    assert texts(read(docx(body))) == ["1 May link (a+b)/2", "Chosen", "☒ Agreed"]


def test_notes_and_text_boxes_follow_their_paragraph_and_furniture_stands_once():
    box = f"<w:drawing><w:txbxContent>{paragraph('Boxed')}</w:txbxContent></w:drawing>"
    anchors = (
        '<w:r><w:footnoteReference w:id="5"/><w:commentReference w:id="0"/><mc:AlternateContent>'
        f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    document = docx(
        paragraph(run("Claim") + anchors),
        footnotes=f'<w:footnote w:id="5">{paragraph("Source")}</w:footnote>',
        comments=f'<w:comment w:id="0" w:author="Ana">{paragraph("Sure?")}</w:comment>',
        header=paragraph("Draft"),
        footer=paragraph("Draft") + paragraph(run("Page ") + field("PAGE", "2")),
    )
    assert outline(read(document)) == [
        ("furniture", "", "Draft"),
        ("paragraph", "", "Claim[1]"),
        ("note", "Footnote 1", "Source"),
        ("note", "Comment by Ana", "Sure?"),
        ("paragraph", "", "Boxed"),
    ]


def test_merged_and_nested_cells():
    start, rest = '<w:vMerge w:val="restart"/>', "<w:vMerge/>"
    body = table(
        [cell("Region", start), cell("Sales", '<w:gridSpan w:val="2"/>')],
        [cell("", rest), "Tea", "Rice"],
        [cell("North", start), "1", "2"],
        [cell("hidden", rest), "3", cell(table(["x", "y"]))],
    )
    document = read(docx(body))
    assert texts(document) == ["Region | Sales Tea | Sales Rice", "North | 1 | 2", "North | 3 | x; y"]
    assert [block.header for block in document.blocks] == [True, False, False]


def test_pairs_have_no_header_and_rows_keep_their_numbers():
    body = table(["Name", "Ana"], ["Town", "Porto"]) + table([item("", 1), "Age?"], [item("", 1), "Job?"])
    document = read(docx(body, numbering=NUMBERING))
    assert texts(document)[2:] == ["1. | Age?", "2. | Job?"]
    assert not any(block.header for block in document.blocks)


@pytest.mark.parametrize(("stated", "pages"), [(3, [1, 2, 3]), (9, [None] * 3)])
def test_pages_only_where_the_recorded_layout_adds_up(stated, pages):
    rendered = "<w:r><w:lastRenderedPageBreak/></w:r>"
    body = paragraph(run("one") + '<w:r><w:br w:type="page"/></w:r>') + paragraph(rendered + run("two"))
    body += table([paragraph(rendered + run("a")), paragraph(rendered + run("b"))])
    assert [block.page for block in read(docx(body, pages=stated)).blocks] == pages


def test_pictures_are_scanned_once_and_embedded_files_handed_on():
    blip = '<w:r><w:drawing><a:blip r:embed="{}"/></w:drawing></w:r>'.format
    body = (
        paragraph(run("See") + blip("a") + blip("same") + blip("icon") + blip("vector"))
        + '<w:altChunk r:id="chunk"/>'
    )
    document = read(
        docx(body, a=png(), same=png(), icon=png(8), vector=b"\1\0\0\0 EMF", chunk=b"<p>More</p>")
    )
    assert [(KEPT[scan.picture], scan.position, scan.incidental) for scan in document.scans] == [
        (png(), 1, True)
    ]
    assert [KEPT[member.content] for member in document.members] == [b"<p>More</p>"]


def test_strict_namespaces_and_odd_part_names():
    parts = unzipped(docx(paragraph("Strict")))
    main = parts.pop("word/document.xml").decode()
    parts["Text/Main.xml"] = main.replace(
        f"{SCHEMAS}/wordprocessingml/2006", "http://purl.oclc.org/ooxml/wordprocessingml"
    )
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(b"word/document.xml", b"/text/main.xml")
    document = read(zipped(parts))
    assert (document.format, texts(document)) == ("docx", ["Strict"])


def test_a_file_cut_short_is_partly_read():
    whole = docx("".join(paragraph(f"Line {number**3}") for number in range(3000)))
    document = read(whole[: len(whole) // 2])
    assert texts(document)[:2] == ["Line 0", "Line 1"]
    assert "cut short" in document.problems[0].cause


def test_entities_are_not_resolved(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    parts = unzipped(docx(paragraph(run("Safe") + run("&outside;"))))
    doctype = f'<!DOCTYPE d [<!ENTITY outside SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    parts["word/document.xml"] = doctype.encode() + parts["word/document.xml"]
    assert texts(read(zipped(parts))) == ["Safe"]


def test_the_limit_on_a_part_is_named():
    data = docx(paragraph("x" * 5000))
    size = len(unzipped(data)["word/document.xml"])
    assert texts(read(data, xml_bytes=size)) == ["x" * 5000]
    with pytest.raises(UnreadableError, match="xml_bytes") as refusal:
        read(data, xml_bytes=size - 1)
    assert refusal.value.code == "limit"


def test_a_package_as_one_xml_file():
    main = f"<w:document {OOXML}><w:body>{paragraph('Flat')}</w:body></w:document>"
    part = f'<pkg:part pkg:name="/word/document.xml"><pkg:xmlData>{main}</pkg:xmlData></pkg:part>'
    assert outline(read(f'<pkg:package xmlns:pkg="urn:x">{part}</pkg:package>')) == [
        ("paragraph", "", "Flat")
    ]


def test_word_2003_xml():
    picture = f'<w:binData w:name="wordml://1.png">{base64.b64encode(png()).decode()}</w:binData><imagedata src="wordml://1.png"/>'
    inside = run("Old") + f"<w:r><w:footnote>{paragraph('Note')}</w:footnote><w:pict>{picture}</w:pict></w:r>"
    body = paragraph(inside) + f"<w:sectPr><w:hdr>{paragraph('Top')}</w:hdr></w:sectPr>"
    namespace = "http://schemas.microsoft.com/office/word/2003/wordml"
    document = read(f'<w:wordDocument xmlns:w="{namespace}"><w:body>{body}</w:body></w:wordDocument>')
    assert outline(document) == [
        ("furniture", "", "Top"),
        ("paragraph", "", "Old[1]"),
        ("note", "Footnote 1", "Note"),
    ]
    assert len(document.scans) == 1


def test_a_field_that_is_never_closed_hides_nothing_after_its_paragraph():
    broken = '<w:r><w:fldChar w:fldCharType="begin"/><w:instrText>REF x</w:instrText></w:r>'
    assert texts(read(docx(paragraph(broken) + paragraph("Still here")))) == ["Still here"]
