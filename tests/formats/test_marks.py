"""Struck-out, raised and lowered text, from a reader's spans to the Markdown and to sentences."""

import random

import pytest

from stages.bijoy import upgrade
from stages.common.document import LOWERED, RAISED, Block, Document, Span, plain
from stages.common.markdown import to_markdown
from stages.common.rulebook import Rules
from stages.segment import segment

RULES = Rules()


def up(text):
    return Span(text, shift=RAISED)


def down(text):
    return Span(text, shift=LOWERED)


def struck(text, font=""):
    return Span(text, font, struck=True)


def spans(*parts):
    return [Span(part) if isinstance(part, str) else part for part in parts]


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (["10", up("6"), " litres"], "10^6 litres"),
        (["10", up("−"), up("6 "), "m"], "10^−6 m"),
        (["$250", up("a"), "."], "$250^a."),
        (["Sales ", up("(a)"), " of 250", up(" 1")], "Sales (a) of 250 ^1"),
        (["2", up("n+1")], "2^(n+1)"),
        (["the 1", up("st"), " of May"], "the 1st of May"),
        (["Acme", up("®"), " 9", up("[2]")], "Acme® 9[2]"),
        ([up("1"), "250 people"], "1 250 people"),
        (["3", up("1"), "/", down("2"), " m", up("2"), "/s"], "3 1/2 m^2/s"),
        (["H", down("2"), "O, 101", down("2"), ", log", down("2"), "8"], "H2O, 101_2, log2 8"),
        (["is", struck(" 500 "), "750"], "is ~~500~~ 750"),
        ([struck("no"), " ", struck("pets\nat all", "Arial")], "~~no pets~~\n~~at all~~"),
        (["a", struck(" "), "b"], "a b"),
    ],
)
def test_what_a_look_means_is_written_out(parts, text):
    assert plain(spans(*parts)) == text


def test_markdown_escapes_tildes_but_not_the_marks():
    blocks = [
        Block(spans=spans(struck("~5 *kg*"), " ~~6~~")),
        Block("row", cells=[[struck("7")]], header=True),
    ]
    assert to_markdown(Document(blocks)) == "~~\\~5 \\*kg\\*~~ \\~\\~6\\~\\~\n\n| ~~7~~ |\n| --- |\n"


@pytest.mark.parametrize("mode", ["auto", "force"])
def test_marks_survive_bijoy(mode):
    font = "SutonnyMJ"
    block = Block(spans=[struck("Avwg ", font), Span("evsjv 10", font), Span("6", font, shift=RAISED)])
    assert upgrade(Document([block]), Rules({"bijoy": {"mode": mode}})).blocks[0].text == "~~আমি~~ বাংলা ১০^৬"


def test_every_sentence_shows_which_of_its_words_are_struck():
    chance = random.Random(1)
    for _ in range(50):
        parts = [
            (struck if dead else Span)(("Dead" if dead else "Live") + chance.choice([" ", ". ", ", "]))
            for dead in chance.choices([True, False], [5, 1], k=chance.randint(1, 400))
        ]
        for chunk in segment(Document([Block(spans=parts)]), RULES).chunks:
            for number in range(len(chunk.sentences)):
                stretches = chunk.sentence(number).split("~~")
                assert len(stretches) % 2
                assert "Dead" not in "".join(stretches[::2])
                assert "Live" not in "".join(stretches[1::2])
