import pytest
from office_files import fonts, odf, outline, read, texts

from stages.common.errors import UnreadableError

both_forms = pytest.mark.parametrize("flat", [False, True])


def p(text):
    return f"<text:p>{text}</text:p>"


def font_style(name, family, font):
    properties = f'<style:text-properties fo:font-family="{font}"/>'
    return f'<style:style style:name="{name}" style:family="{family}">{properties}</style:style>'


def cell(inside, attributes=""):
    return f"<table:table-cell {attributes}>{inside}</table:table-cell>"


def row(inside, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{inside}</table:table-row>'


def table(inside):
    return f'<table:table table:name="Stock">{inside}</table:table>'


@both_forms
def test_text_with_lists_notes_and_furniture(flat):
    numbers = '<text:list-level-style-number text:level="1" style:num-format="a" style:num-suffix=")"/>'
    items = (
        '<text:list text:style-name="L" text:continue-numbering="true">'
        "<text:list-item>{}</text:list-item></text:list>"
    )
    note = (
        "<text:note><text:note-citation>1</text:note-citation>"
        f"<text:note-body>{p('Source')}</text:note-body></text:note>"
    )
    comment = (
        "<office:annotation><dc:creator>Ana</dc:creator>"
        f"<dc:date>2024</dc:date>{p('Sure?')}</office:annotation>"
    )
    body = (
        '<text:h text:outline-level="1">Plan</text:h>'
        + items.format(p("One"))
        + p(f"Claim{note}{comment}")
        + items.format(p("Two"))
    )
    master = (
        "<style:master-page><style:footer>"
        f"{p('Draft <text:page-number>4</text:page-number>')}</style:footer></style:master-page>"
    )
    data = odf(
        "text",
        body,
        f'<text:list-style style:name="L">{numbers}</text:list-style>',
        masters=master,
        flat=flat,
    )
    assert outline(read(data)) == [
        ("heading", "", "Plan"),
        ("item", "a)", "One"),
        ("paragraph", "", "Claim[1]"),
        ("note", "Footnote 1", "Source"),
        ("note", "Comment by Ana", "Sure?"),
        ("item", "b)", "Two"),
        ("furniture", "", "Draft"),
    ]


def test_deleted_text_is_left_out_wherever_it_is_kept():
    regions = (
        f'<text:changed-region text:id="a"><text:deletion>{p("ten")}</text:deletion></text:changed-region>'
        '<text:changed-region text:id="b"><text:deletion/></text:changed-region>'
    )
    inline = '<text:change-start text:change-id="b"/>eight <text:change-end text:change-id="b"/>'
    body = f"<text:tracked-changes>{regions}</text:tracked-changes>" + p(f"Pay {inline}nine")
    assert texts(read(odf("text", body))) == ["Pay nine"]


def test_fonts_are_inherited():
    automatic = '<style:style style:name="P" style:family="paragraph" style:parent-style-name="Bangla"/>'
    body = '<text:p text:style-name="P">Avg<text:s/><text:span text:style-name="T">mango</text:span></text:p>'
    data = odf(
        "text",
        body,
        font_style("Bangla", "paragraph", "SutonnyMJ"),
        automatic + font_style("T", "text", "Arial"),
    )
    assert fonts(read(data)) == [("Avg ", "SutonnyMJ"), ("mango", "Arial")]


def test_pages_from_soft_breaks():
    data = odf(
        "text",
        p("one") + p("<text:soft-page-break/>two"),
        meta='<meta:document-statistic meta:page-count="2"/>',
    )
    assert [block.page for block in read(data).blocks] == [1, 2]


def test_pages_of_a_long_table():
    rows = "<text:soft-page-break/>".join([row(cell(p("a")) + cell(p("b")))] * 3)
    data = odf("text", table(rows), meta='<meta:document-statistic meta:page-count="3"/>')
    assert [block.page for block in read(data).blocks] == [1, 2, 3]


def test_a_formula_stays_in_its_sentence():
    formula = (
        "<draw:frame><draw:object><math><msup><mi>x</mi><mn>2</mn></msup></math></draw:object></draw:frame>"
    )
    assert texts(read(odf("text", p(f"Area {formula} grows")))) == ["Area x^2 grows"]


@both_forms
def test_sheets_with_repeats_merges_and_column_fonts(flat):
    rows = (
        '<table:table-column table:default-cell-style-name="C"/>'
        + row(cell("", 'table:number-columns-repeated="16384"'), 1000)
        + row(cell(p("Avg"), 'table:number-rows-spanned="2"') + cell(p("12.5%"), 'office:value="0.125"'))
        + row("<table:covered-table-cell/>" + cell("", 'office:value-type="float" office:value="7"'))
        + row(cell(""), 1_000_000)
    )
    document = read(
        odf("spreadsheet", table(rows), automatic=font_style("C", "table-cell", "SutonnyMJ"), flat=flat)
    )
    assert [(block.text, block.row) for block in document.blocks] == [
        ("Stock", None),
        ("Avg | 12.5%", 1001),
        ("Avg | 7", 1002),
    ]
    assert fonts(document)[1] == ("Avg", "SutonnyMJ")


@pytest.mark.parametrize(
    ("kind", "inside"),
    [
        ("spreadsheet", row(cell(p("x"), 'table:number-columns-repeated="16384"'), 1_000_000)),
        ("spreadsheet", row(cell(p("x" * 100_000)), 100_000)),
        ("text", row(cell(table(row(cell(table(row(cell(p("x")), 999))), 999))), 999)),
    ],
    ids=["cells", "long text", "nested"],
)
def test_huge_repeats_are_refused(kind, inside):
    with pytest.raises(UnreadableError, match="limit cells"):
        read(odf(kind, table(inside)))


def test_slides():
    frame = (
        '<draw:frame presentation:class="{}"><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>'
    ).format
    page = (
        frame("outline", "Tea")
        + frame("title", "Harvest")
        + f"<presentation:notes>{frame('notes', 'Slowly')}</presentation:notes>"
    )
    master = (
        '<style:master-page style:name="M">'
        f"{frame('title', 'Click to edit')}{frame('footer', 'Draft')}</style:master-page>"
    )
    document = read(
        odf("presentation", f'<draw:page draw:master-page-name="M">{page}</draw:page>', masters=master)
    )
    assert outline(document) == [
        ("heading", "", "Harvest"),
        ("paragraph", "", "Tea"),
        ("note", "Speaker notes", "Slowly"),
        ("furniture", "", "Draft"),
    ]
    assert {block.slide for block in document.blocks} == {1}
