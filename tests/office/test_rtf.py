import struct

from office_files import KEPT, fonts, outline, packager_object, png, read, texts

FONTS = (
    r"{\fonttbl{\f0 Arial;}{\f1\fcharset128 Mincho;}"
    r"{\f2\fcharset0 SutonnyMJ{\*\falt X};}{\f3\fcharset2 Symbol;}}"
)


def rtf(body, head=r"\ansicpg1251"):
    return read(r"{\rtf1\ansi" + head + r"\deff0" + FONTS + body + "}")


def test_code_pages_and_unicode():
    body = r"\'f7\'e0\'e9 {\f1\'82\'b1\'83e} \u2438?{\uc2\u26085\'93\'fa} \u-10179?\u-8704? {\f3 m\'b3}\{\\"
    assert texts(rtf(body)) == ["чай こテ আ日 😀 μ≥{\\"]


def test_fonts_last_until_their_group_ends():
    assert fonts(rtf(r"{\f2 D\'87j\-L} mention")) == [("D‡j\u00adL", "SutonnyMJ"), (" mention", "Arial")]


def test_a_font_table_without_braces():
    assert fonts(read(r"{\rtf1{\fonttbl\f0\fswiss Helvetica;\f1 SutonnyMJ;}\f1 Avg}")) == [
        ("Avg", "SutonnyMJ")
    ]


def test_structure_and_what_stands_aside():
    body = (
        r"{\stylesheet{\s1 heading 1;}}{\header Draft {\field{\*\fldinst PAGE}{\fldrslt 2}}}\pard\s1 Plan\par"
        r"\pard{\listtext 3.\tab}\ls1 Pay {\deleted ten}{\field{\*\fldinst HYPERLINK x}{\fldrslt nine}}"
        r"{\footnote Source}{\*\atnauthor Ana}{\*\annotation Sure?}{\*\unknown junk}"
        r"{\shp{\*\shpinst{\sp{\sn fLine}{\sv 0}}{\shptxt Boxed}}{\shprslt Boxed}}\par"
        r"\pard{\mmath{\*\moMath{\mf{\mnum{\mr a}}{\mden{\mr b}}}}}"
    )
    assert outline(rtf(body)) == [
        ("furniture", "", "Draft"),
        ("heading", "", "Plan"),
        ("item", "3.", "Pay nine[1]"),
        ("note", "Footnote 1", "Source"),
        ("note", "Comment by Ana", "Sure?"),
        ("paragraph", "", "Boxed"),
        ("paragraph", "", "a/b"),
    ]


def test_tables_merged_and_nested():
    body = (
        r"\trowd\trhdr\cellx10\cellx20\intbl Region\cell Count\cell\row"
        r"\trowd\clvmgf\cellx10\cellx20\intbl North\cell 1\cell\row"
        r"\trowd\clvmrg\cellx10\cellx20\intbl\cell\itap2 x\nestcell y\nestcell{\*\nesttableprops\nestrow}"
        r"\itap1\cell\row\pard After"
    )
    document = rtf(body)
    assert texts(document) == ["Region | Count", "North | 1", "North | x; y", "After"]
    assert document.blocks[0].header


def test_pictures_and_embedded_files():
    fields = (b"Package\0", b"", b"", packager_object(b"list.txt", b"Tea"))
    wrapped = bytes(8) + b"".join(struct.pack("<I", len(field)) + field for field in fields)
    binary = png().decode("latin-1")
    document = rtf(
        rf"{{\pict\pngblip\bin{len(binary)} {binary}}}{{\object{{\*\objdata {wrapped.hex()}}}}}End"
    )
    assert [KEPT[scan.picture] for scan in document.scans] == [png()]
    assert [(member.name, KEPT[member.content]) for member in document.members] == [("list.txt", b"Tea")]


def test_unbalanced_braces():
    assert texts(read(r"{\rtf1 one} two}")) == ["one two"]
    deep = read(r"{\rtf1 " + "{" * 5000 + "deep")
    assert (texts(deep), deep.problems[0].cause) == (["deep"], "The file is cut short")
