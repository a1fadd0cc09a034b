"""What the stage decides to convert, by font and by content."""

import base64
import random
import string
import unicodedata
from pathlib import Path

import pytest

from memorise import Block, Document, Span, UsageError, bijoy
from stages.bijoy import upgrade
from stages.common.rulebook import Rules

RULES = Rules()
TYPED = "Avgv‡`i MÖv‡gi cv‡k GKwU †QvU b`x Av‡Q|"
MEANT = "আমাদের গ্রামের পাশে একটি ছোট নদী আছে।"
BIJOY, LATIN = "SutonnyMJ", "Arial"


def paragraph(*spans):
    return Document([Block(spans=[Span(*span) for span in spans])])


def upgraded(*spans):
    return upgrade(paragraph(*spans), RULES).blocks[0].text


@pytest.mark.parametrize(
    "font",
    [
        "SutonnyMJ",
        "ABCDEF+SutonnyMJ-Bold",
        "SutonnyMJ,Bold",
        "RinkiyMJBold",
        "DhanshirhiEMJ",
        "Kalpurush ANSI",
    ],
)
def test_a_bijoy_font_is_enough(font):
    assert upgraded(("me 12", font)) == "সব ১২"


@pytest.mark.parametrize("font", ["SutonnyOMJ", "Kalpurush", "Nikosh", "MJXc-TeX-main", "IPAmjMincho", ""])
def test_other_fonts_are_not(font):
    document = paragraph(("me 12", font))
    assert upgrade(document, RULES) is document


@pytest.mark.parametrize(
    ("spans", "text"),
    [
        ([("†", BIJOY), ("`k", "SutonnyMJ-Bold")], "দেশ"),
        ([("D‡j", BIJOY), ("\xad", LATIN), ("L", BIJOY)], "উল্লেখ"),
        ([("Which? ‡", LATIN), ("Kvb", BIJOY)], "Which? কোন"),
        ([("msL¨v (", BIJOY), ("numbe", LATIN), ("r)", BIJOY)], "সংখ্যা (number)"),
        ([("bvg", BIJOY), ("… me 12 ", LATIN), ("me", BIJOY)], "নাম… me 12 সব"),
        ([("\uf062\uf076\uf067", BIJOY), (" \uf0b7", "Symbol")], "নাম \uf0b7"),
    ],
)
def test_runs_split_anywhere(spans, text):
    assert upgraded(*spans) == text


def test_content_overrules_a_font_that_lies():
    assert upgraded((TYPED, LATIN)) == MEANT
    assert upgraded(("Annual report of the committee", BIJOY)) == "Annual report of the committee"
    assert upgraded(("wVKvbv www.example.org", BIJOY)) == "ঠিকানা www.example.org"


def test_a_renamed_font_is_learnt_with_its_bare_numbers():
    blocks = [Block(spans=[Span(text, "F3")]) for text in (TYPED, "12", "bs")]
    blocks.append(Block(spans=[Span("12", "F1")]))
    assert [block.text for block in upgrade(Document(blocks), RULES).blocks] == [MEANT, "১২", "নং", "12"]


def test_each_column_is_judged_for_itself():
    rows = [("The river is near", TYPED), ("me", "me")]
    document = Document([Block("row", cells=[[Span(text)] for text in row], table=1) for row in rows])
    assert upgrade(document, RULES).blocks[1].text == "me | সব"


def test_titles_sheets_and_labels():
    blocks = [Block("item", [Span(TYPED, BIJOY)], label=label, sheet="ZvwjKv") for label in ("K)", "a)")]
    blocks.append(Block("note", [Span("See above", LATIN)], label="Comment by Ana", sheet="Sheet1"))
    document = upgrade(Document(blocks, title="evwl©K cÖwZ‡e`b"), RULES)
    assert document.bijoy
    assert document.title == "বার্ষিক প্রতিবেদন"
    assert [(block.label, block.sheet) for block in document.blocks] == [
        ("ক)", "তালিকা"),
        ("a)", "তালিকা"),
        ("Comment by Ana", "Sheet1"),
    ]


def test_the_input_is_not_changed_and_a_second_pass_does_nothing():
    spans = [("Which? ‡", LATIN), ("Kvb " + TYPED, BIJOY)]
    document = paragraph(*spans)
    once = upgrade(document, RULES)
    assert document == paragraph(*spans)
    assert upgrade(once, RULES) is once


def test_code_blocks_stay():
    document = Document([Block(spans=[Span(TYPED)]), Block("code", [Span(TYPED)])])
    assert [block.text for block in upgrade(document, RULES).blocks] == [MEANT, TYPED]


@pytest.mark.parametrize(
    "kept",
    [
        "Equal access to water",
        "(computer)",
        "https://example.org/Avgvi?me=1",
        "info@example.org",
        "report.pdf",
        "5 µm",
        "16 GB",
        "Windows 10",
        "getUserById",
        "Excel",
        "Evil",
        "“seven”",
    ],
)
def test_english_inside_a_bijoy_line(kept):
    assert bijoy(f"{TYPED} {kept} {TYPED}") == f"{MEANT} {kept} {MEANT}"


def test_bijoy_punctuation_round_english():
    assert bijoy(f"{TYPED} Gi bvg ÒGreen RiverÓ|") == f"{MEANT} এর নাম “Green River”।"


def test_the_rules_of_a_markdown_table_are_not_dandas():
    assert bijoy(f"| {TYPED} | Name |\n|---|---|") == f"| {MEANT} | Name |\n|---|---|"


def test_one_bijoy_line_in_a_long_english_text():
    english = "I gave me a new map of the river.\n" * 200
    assert bijoy(english + TYPED) == english + MEANT


def test_the_visarga_as_a_colon():
    assert bijoy(f"{TYPED}\nbvg (cy‡iv)t Kwig") == f"{MEANT}\nনাম (পুরো): করিম"


def test_pure_ascii_bijoy():
    assert bijoy("Avgvi bvg Kwig") == "আমার নাম করিম"


PROSE = [
    "Où est passé l’été ? « Déjà vu », répondit Zoë — ça m’étonne…",
    "Öğrenciler bugün İstanbul’da güzel bir müzeyi gezdiler.",
    "Hôm nay trời đẹp và chúng tôi đi dạo quanh hồ.",
    "Wczoraj w Łodzi padał śnieg, więc zostaliśmy w domu.",
    unicodedata.normalize("NFD", "Zoë Müller köpte öl"),
    "¢One ¢Two ¢Three ¢Four ¢Five ¢Six ¢Eight ¢Nine",
    "Größere Äpfel wachsen überall in Österreich.",
    "Drift ±0.2 µm at 20 °C; ½ turn. † Retired. ‡ Joint authors. © Acme™",
    "for key in keys: total += kv[key] or wMax",
]


@pytest.mark.parametrize("line", PROSE)
def test_other_text_stays_alone_and_beside_bijoy(line):
    document = paragraph((line, ""))
    assert upgrade(document, RULES) is document
    assert bijoy(f"{TYPED}\n" * 30 + line).endswith(f"{MEANT}\n{line}")


def test_codes_and_source_stay():
    chance = random.Random(1)
    codes = "\n".join(
        " ".join("".join(chance.choices(string.ascii_letters, k=5)) for _ in range(8)) for _ in range(300)
    )
    for text in (
        codes,
        base64.encodebytes(chance.randbytes(20_000)).decode(),
        Path(random.__file__).read_text("utf-8"),
    ):
        assert bijoy(text) == text


def test_modes():
    document = paragraph(("me", BIJOY), (" me", LATIN))
    assert upgrade(document, Rules({"bijoy": {"mode": "off"}})) is document
    force = Rules({"bijoy": {"mode": "force"}})
    forced = upgrade(document, force)
    assert (forced.blocks[0].text, forced.bijoy) == ("সব সব", True)
    assert upgrade(forced, force) is forced
    with pytest.raises(UsageError, match="auto, off, force"):
        upgrade(document, Rules({"bijoy": {"mode": "always"}}))


def test_another_layout_is_reported_and_not_garbled():
    document = upgrade(paragraph(("Bj¡l ®cn ", "AdarshaLipiExp"), ("bvg", BIJOY)), RULES)
    assert document.blocks[0].text == "Bj¡l ®cn নাম"
    assert ["Proshika" in problem.cause for problem in document.problems] == [True]

    unnamed = "¢a¢e ¢Le¹¥ ¢hou ¢cu¡ ¢nr¡ ¢eSl ¢Rm ¢jm ¢WL ¢gl h¡wm¡ Bj¡l Lb¡ L¡S e¡j Avgvi †mvbvi evsjv"
    document = upgrade(paragraph((unnamed, "")), RULES)
    assert document.blocks[0].text == unnamed
    assert "Proshika" in document.problems[0].cause


def test_a_unicode_build_of_such_a_font_is_no_problem():
    document = paragraph((unicodedata.normalize("NFC", MEANT), "Boishakhi"))
    assert upgrade(document, RULES) is document
