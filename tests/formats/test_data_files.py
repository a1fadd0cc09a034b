import json

import pytest

ROWS = [["name", "city", "amount"], ["José", "Köln", "1,5"], ["Zoë", "a;b", "007"]]


def table(separator):
    return "".join(separator.join(f'"{c}"' if separator in c else c for c in row) + "\n" for row in ROWS)


def rows_of(document):
    return [[cell[0].text for cell in block.cells] for block in document.blocks if block.kind == "row"]


@pytest.mark.parametrize("name", ["a.csv", "A.TSV", "a.txt", "a", "a.xls"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_any_separator_under_any_name(read, separator, name):
    document = read(table(separator), name)
    assert rows_of(document) == ROWS
    assert [block.header for block in document.blocks] == [True, False, False]


@pytest.mark.parametrize("name", ["a.csv", "a"])
@pytest.mark.parametrize("title", ["Payments\n\n", "Payments;;\n;;\n"])
def test_title_and_empty_rows(read, title, name):
    document = read(title + table(";").replace("Zoë", ";;\n\nZoë"), name)
    assert (document.blocks[0].text, rows_of(document)) == ("Payments", ROWS)
    assert [block.line for block in document.blocks if block.header] == [3]


def test_quoted_line_breaks_and_a_stray_quote(read):
    document = read('sep=,\nid,note\n1,"two\nlines"\n2,"never closed\n3,fine\n', "a.csv")
    assert rows_of(document)[1:] == [["1", "two\nlines"], ["2", "never closed"], ["3", "fine"]]
    assert [block.line for block in document.blocks] == [2, 3, 5, 6]


def test_a_row_of_numbers_is_no_header_but_one_of_years_is(read):
    assert not read("1,2,3\n4,5,6\n", "a.csv").blocks[0].header
    assert read("land,2019,2020\nPeru,5,6\n", "a.csv").blocks[0].header


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Dear Ana, hello.\nWell, it rained.\nLove, Ben\n", "a.txt"),
        ("# Notes\n\nFirst, the pier.\n\n- one\n- two\n", "a.csv"),
        ("09:30:00,123 start\n09:30:01,456 run\n09:30:02,789 stop\n", "a.log"),
        ("What:\t/sys/pier\nDate:\t2025\nUse:\tShows the\n\tstate of it\n", "a"),
        ("[1] A reference, not a list.\n", "a.json"),
    ],
)
def test_prose_is_not_taken_for_data(read, text, name):
    assert read(text, name).format in ("text", "markdown")


DATA = {
    "port": "Selwyn",
    "boats": [{"name": "Tern", "size": {"metres": 12.5}, "crew": ["Ana", "Ben"]}, {"name": "É"}],
}


@pytest.mark.parametrize("indent", [None, 2])
def test_json_keeps_each_record_together(read, indent):
    assert [(block.text, block.level) for block in read(json.dumps(DATA, indent=indent)).blocks] == [
        ("port: Selwyn; boats:", 0),
        ("name: Tern; size.metres: 12.5; crew: Ana; Ben", 1),
        ("name: É", 1),
    ]


def test_json_lines_with_comments_and_numbers_as_written(read):
    blocks = read('// log\n{"a": 1.50,}\n{"a": "\\ud83d", "b": null}\n').blocks
    assert [(block.text, block.line) for block in blocks] == [("log", 1), ("a: 1.50", 2), ("a: \ufffd", 3)]


def test_json_of_any_depth_and_with_binary_data(read):
    assert read.texts("[" * 5000 + '"deep"' + "]" * 5000) == ["deep"]
    assert read.texts(json.dumps({"logo": "iVBOR0" * 400})) == [
        "logo: (2,400 characters of encoded binary data)"
    ]


def test_xml_records_mixed_text_and_entities(read):
    blocks = read(
        '<!DOCTYPE port [<!ENTITY who "Ana">]>\n<port>\n<boat id="1"><name>Tern&nbsp;II</name></boat>\n'
        '<boat id="2"><note>Sold <b>to</b> &who;</note></boat></port>'
    ).blocks
    assert [(block.text, block.line) for block in blocks] == [
        ("port:", 2),
        ("boat: id: 1; name: Tern II", 3),
        ("boat: id: 2; note: Sold to Ana", 4),
    ]


def test_xml_never_reads_a_local_file(read, tmp_path):
    (tmp_path / "secret").write_text("swordfish")
    address = (tmp_path / "secret").as_uri()
    source = f'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY s SYSTEM "{address}">]><a>x &s;</a>'
    assert read.texts(source) == ["a: x"]


def test_broken_xml_is_still_text(read):
    assert read.texts("<?xml version='1.0'?><a>Tern & Co</a>") == ["a: Tern & Co"]
    blocks = read("<?xml version='1.0'?>\n<a><b\n>Tern</c><b><![CDATA[&lt; 5]]></b>\n<b>cut sho").blocks
    assert [(block.text, block.line) for block in blocks] == [("Tern < 5", 3), ("cut sho", 4)]


def test_a_drawing_gives_only_its_labels(read):
    assert read.texts(
        '<svg><style>a{}</style><path d="M0 0"/><text x="1">Pi<tspan>er</tspan></text></svg>'
    ) == ["Pier"]


def test_source_code_is_cut_between_top_level_pieces(read):
    blocks = read("# tides\nimport os\n\n\ndef f():\n    a = 1\n\n    return a\n", "A.PY").blocks
    assert [(block.kind, block.label, block.text, block.line) for block in blocks] == [
        ("code", "python", "# tides\nimport os", 1),
        ("code", "python", "def f():\n    a = 1\n\n    return a", 5),
    ]


def test_calendar(read):
    source = (
        "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nBEGIN:VEVENT\r\nSUMMARY:Board\\, harb\r\n our\r\n"
        "DTSTART:20250304T093000Z\r\nORGANIZER;CN=Ana:mailto:a@example.org\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
    )
    assert read.texts(source) == [
        "summary: Board, harbour; start: 2025-03-04 09:30 UTC; organizer: a@example.org (Ana)"
    ]
