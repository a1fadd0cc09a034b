import re

from office_files import OOXML, fonts, links, outline, read, saved, texts, unzipped, zipped
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

TITLE_AND_BODY, BLANK = 1, 6


def deck():
    presentation = Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[TITLE_AND_BODY])
    slide.shapes.title.text = "Harvest"
    slide.placeholders[1].text = "Tea\nGreen"
    slide.placeholders[1].text_frame.paragraphs[1].level = 1
    slide.notes_slide.notes_text_frame.text = "Speak slowly"
    return presentation


def blank_slide(presentation):
    return presentation.slides.add_slide(presentation.slide_layouts[BLANK])


def test_title_bullets_and_notes():
    document = read(saved(deck()))
    assert outline(document) == [
        ("heading", "", "Harvest"),
        ("item", "", "Tea"),
        ("item", "", "Green"),
        ("note", "Speaker notes", "Speak slowly"),
    ]
    assert [(block.slide, block.level) for block in document.blocks[1:3]] == [(1, 0), (1, 1)]
    assert document.title == ""  # the template's says "PowerPoint Presentation"


def test_grouped_shapes_read_from_top_to_bottom_under_the_slides_number():
    presentation = deck()
    group = blank_slide(presentation).shapes.add_group_shape()
    for text, top in (("Lower", 2_000_000), ("Upper", 0)):
        group.shapes.add_textbox(0, top, 9, 9).text = text
    assert texts(read(saved(presentation)))[4:] == ["Slide 2", "Upper", "Lower"]


def test_fonts_come_from_the_master_and_the_theme():
    parts = unzipped(saved(deck()))
    theme, master = "ppt/theme/theme1.xml", "ppt/slideMasters/slideMaster1.xml"
    parts[theme] = re.sub(rb'(<a:majorFont>\s*<a:latin typeface=")\w+', rb"\1SutonnyMJ", parts[theme])
    parts[master] = re.sub(rb"(?s)(<p:bodyStyle>.*?)\+mn-lt", rb"\1RinkiyMJ", parts[master], count=1)
    assert fonts(read(zipped(parts)))[:3] == [
        ("Harvest", "SutonnyMJ"),
        ("Tea", "RinkiyMJ"),
        ("Green", "Calibri"),
    ]


def test_a_chart_gives_its_title_and_figures():
    presentation = Presentation()
    data = CategoryChartData(number_format="0%")
    data.categories = ["North", "South"]
    data.add_series("Share", [0.25, 0.75])
    chart = blank_slide(presentation).shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, data).chart
    chart.chart_title.text_frame.text = "Markets"
    assert texts(read(saved(presentation))) == ["Markets", "Category | Share", "North | 25%", "South | 75%"]


def test_smartart_and_comments():
    point = '<pt modelId="{0}"><t><a:p><a:r><a:t>{0}</a:t></a:r></a:p></t></pt>'.format
    diagram = (
        f'<dataModel {OOXML}><ptLst>{point("Clerk")}{point("Chief")}<pt modelId="0" type="doc"/></ptLst>'
        '<cxnLst><cxn srcId="0" destId="Chief"/><cxn srcId="Chief" destId="Clerk"/></cxnLst></dataModel>'
    )
    parts = {
        "ppt/presentation.xml": f'<p {OOXML}><sldIdLst><sldId id="9" r:id="slide"/></sldIdLst></p>',
        "ppt/_rels/presentation.xml.rels": links(slide="s.xml", commentAuthors="a.xml"),
        "ppt/s.xml": (
            f"<sld {OOXML}><cSld><spTree><graphicFrame>"
            '<relIds r:dm="data"/></graphicFrame></spTree></cSld></sld>'
        ),
        "ppt/_rels/s.xml.rels": links(data="d.xml", comments="c.xml"),
        "ppt/d.xml": diagram,
        "ppt/a.xml": '<list><cmAuthor id="0" name="Ana"/></list>',
        "ppt/c.xml": '<list><cm authorId="0"><text>Too flat</text></cm></list>',
    }
    blocks = read(zipped(parts)).blocks
    assert [(block.text, block.level) for block in blocks[:2]] == [("Chief", 0), ("Clerk", 1)]
    assert (blocks[2].label, blocks[2].text) == ("Comment by Ana", "Too flat")


def test_a_missing_slide_is_reported():
    presentation = deck()
    blank_slide(presentation)
    parts = unzipped(saved(presentation))
    del parts["ppt/slides/slide2.xml"]
    assert [problem.cause for problem in read(zipped(parts)).problems] == ["Slide 2 is missing from the file"]
