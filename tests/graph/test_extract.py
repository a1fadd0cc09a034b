import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stages.common.errors import UsageError
from stages.extract.model import NAME_TYPES, POSSIBLE, TYPES


def names(found):
    return {term.name: term for term in found.terms if term.type in NAME_TYPES and term.certainty >= POSSIBLE}


def of_type(found, kind):
    return [term.name for term in found.terms if term.type == kind and term.weight]


def triples(found):
    return {(found.terms[r.subject].name, r.type, found.terms[r.object].name) for r in found.relations}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("When Ana Varga met Tom Reyes, it rained.", {"Ana Varga": "person", "Tom Reyes": "person"}),
        ("We asked Acme Vice President Ilona Varga.", {"Acme": "other", "Ilona Varga": "person"}),
        ("It went to the Bank of Quillon.", {"Bank of Quillon": "organization"}),
        ("We asked the Food and Drug Administration.", {"Food and Drug Administration": "organization"}),
        ("It links France and Spain.", {"France": "place", "Spain": "place"}),
        ("Red Heron, Inc. sent it.", {"Red Heron, Inc.": "organization"}),
        ("Red Quillon Ltd sent it.", {"Red Quillon Ltd": "organization"}),
        ("We paid Voltara, Inc. on Monday.", {"Voltara, Inc.": "organization"}),
        (
            "She sold Varga's iPhone on Quillon Street.",
            {"Varga": "other", "iPhone": "other", "Quillon Street": "place"},
        ),
        ("A London-based firm left the U.S. for good.", {"London": "place", "United States": "place"}),
        ('They sang "Time to Go Home" twice.', {"Time to Go Home": "other"}),
        ("We thank Ludwig van Daal and J. R. Quill.", {"Ludwig van Daal": "person", "J. R. Quill": "person"}),
        ("Мы видели Анну Петрову вчера и не знали, что она там.", {"Анну Петрову": "person"}),
        ("Summer came. However, the Company did NOT call Setup() or CONFIG_NET.", {}),
        ("We ate. Currently, the Vice President is away.", {}),
        ("We buy from Inland Fuel Service LLC.", {"Inland Fuel Service LLC": "organization"}),
        ("We buy from Ana Varga, L.L.C. today.", {"Ana Varga, L.L.C.": "organization"}),
        ("We asked Morgan Stanley.", {"Morgan Stanley": "organization"}),
        ("We asked Quillon plc.", {"Quillon plc": "organization"}),
        ("We asked Quillon, a Leeds corporation.", {"Quillon": "organization", "Leeds": "place"}),
        ("B. Notwithstanding that, we pay.", {}),
        ("B. Voltara pays the rent.", {"Voltara": "other"}),
        ("It is kept by the Receiving Party.", {"Receiving Party": "other"}),
        ("It uses the General Quillon Agreements.", {"General Quillon Agreements": "other"}),
        ("We sell the Quillon Software.", {"Quillon Software": "other"}),
        ("It goes to any Rating Agency.", {"Rating Agency": "other"}),
        ("# Getting Started With Your Account", {}),
        ("    Ana Varga = Quillon(1)", {}),
    ],
)
def test_names_and_their_types(read, text, expected):
    assert {name: term.type for name, term in names(read(text)).items()} == expected


@pytest.mark.parametrize(
    ("text", "name", "aliases"),
    [
        ("Dr. Ana Varga spoke. Then Varga left.", "Ana Varga", ["Dr. Ana Varga", "Varga"]),
        (
            "Ana Maria Varga wrote to us. We like Ana Varga and A. Varga.",
            "Ana Varga",
            ["A. Varga", "Ana Maria Varga"],
        ),
        ("The Harbour Board (HB) met. We trust the HB.", "Harbour Board", ["HB"]),
        ("It uses read-copy update (RCU) a lot.", "RCU", ["read-copy update"]),
        ("We hired Voltara Shipping Ltd. We paid Voltara late.", "Voltara Shipping Ltd", ["Voltara"]),
        (
            "We hired ILONA VARGA in May. Ms Varga is our auditor.",
            "Ilona Varga",
            ["ILONA VARGA", "Ms Varga", "Varga"],
        ),
        ('It binds Quill Ferry, Inc., a carrier ("QF").', "Quill Ferry, Inc.", ["QF"]),
        ("তিনি ঢাকায় থাকেন। ঢাকার রাস্তা ব্যস্ত।", "ঢাকা", ["ঢাকায়", "ঢাকার"]),
    ],
)
def test_short_forms_are_aliases(read, text, name, aliases):
    assert {found: term.aliases for found, term in names(read(text)).items()} == {name: aliases}


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Ana Varga and Tom Varga met. We asked Varga.", {"Ana Varga", "Tom Varga", "Varga"}),
        ("We met Mr Varga and Mrs Varga.", {"Mr Varga", "Mrs Varga"}),
        ("We met Tom Varga. Later Mrs Varga came.", {"Tom Varga", "Mrs Varga"}),
    ],
)
def test_people_who_share_a_surname_stay_apart(read, text, people):
    assert set(names(read(text))) == people


def test_a_late_legal_form_settles_the_type(read):
    found = read("We asked Ana Varga. " * 4 + "We paid Ana Varga LLC.")
    assert [term.type for term in names(found).values()] == ["organization"]


def test_a_word_of_a_reference_is_no_surname(read):
    found = read("We fear cholera. " + "We study Cholera here. " * 6 + "See also John Q. Cholera in towns.")
    assert names(found)["Cholera"].type == "other"


def test_an_everyday_word_that_proves_a_name_may_open_a_sentence(read):
    found = read("We bought Anchor Light from Block, Inc. last year. Block said nothing.")
    number = next(number for number, term in enumerate(found.terms) if term.key == "block")
    assert found.mentions[::5].count(number) == 2


def test_values_are_normalised(read):
    found = read(
        "On 3 March 2021 we paid $1.2 million, or 1,200,000 USD, and €5 (15% more) for INV-2024-017. "
        "Write to Ana@Example.org or see https://example.org/a. দাম ৫ লাখ টাকা। It has 2048 bytes."
    )
    assert of_type(found, "date") == ["2021-03-03"]
    assert of_type(found, "amount") == ["1200000 USD", "5 EUR", "15%", "500000 BDT"]
    assert of_type(found, "identifier") == ["INV-2024-017", "ana@example.org", "https://example.org/a"]


@pytest.mark.parametrize(
    ("text", "concept", "not_concept"),
    [
        (
            "the boundary layer grows . we measured the boundary layer and thin boundary layers .",
            "boundary layer",
            "boundary",
        ),
        ("প্রাথমিক শিক্ষা জরুরি। সবার জন্য প্রাথমিক শিক্ষা চাই।", "প্রাথমিক শিক্ষা", "জন্য"),
        ("热带雨林是重要的。我们在热带雨林中工作。", "热带雨林", "带雨"),
        (
            "Der Vertrag gilt nicht. Wir haben den Vertrag und die Frist schnell geprüft.",
            "Vertrag",
            "schnell",
        ),
    ],
)
def test_concepts_need_no_capitals(read, text, concept, not_concept):
    concepts = of_type(read(text), "concept")
    assert concept in concepts
    assert not_concept not in concepts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana Varga works for the Harbour Board.", {("Ana Varga", "works_for", "Harbour Board")}),
        ("Ana Varga does not work for the Harbour Board.", set()),
        (
            "Ana Varga, the CEO of Voltara Ltd, founded Quillon Labs.",
            {("Ana Varga", "leads", "Voltara Ltd"), ("Ana Varga", "founded", "Quillon Labs")},
        ),
        (
            "Voltara Ltd is based in Quillon, Oregon.",
            {("Voltara Ltd", "located_in", "Quillon"), ("Quillon", "located_in", "Oregon")},
        ),
        ("The TAP works with Ethernet and is based on BSD.", {("TAP", "depends_on", "BSD")}),
        ("Ana Varga works for ~~Tarn Ltd~~ Voltara Ltd.", {("Ana Varga", "works_for", "Voltara Ltd")}),
        ("Ana Varga is vice president of Voltara Ltd.", {("Ana Varga", "works_for", "Voltara Ltd")}),
        ("Tarn Ltd was acquired by Voltara Ltd.", {("Voltara Ltd", "owns", "Tarn Ltd")}),
        ("Voltara Ltd hired Ana Varga and Tom Reyes left.", {("Ana Varga", "works_for", "Voltara Ltd")}),
        (
            "Ana Varga is the daughter of Tom Reyes, a member of the Harbour Board, and his wife Ada Quill.",
            {("Ana Varga", "child_of", "Tom Reyes"), ("Tom Reyes", "member_of", "Harbour Board")},
        ),
        ("Ana Varga (born Ana Quill) is a pilot.", set()),
        ("# History of Leeds\n\nLeeds is a city in England.", {("Leeds", "located_in", "England")}),
        ("We saw France, Spain and Italy.", set()),
        (
            "# Quillon Nights\n\nQuillon Nights is a film. It was directed by Ana Varga and Tom Reyes.",
            {("Ana Varga", "created", "Quillon Nights"), ("Tom Reyes", "created", "Quillon Nights")},
        ),
        ("Quillon Labs is a subsidiary of Voltara Ltd.", {("Quillon Labs", "part_of", "Voltara Ltd")}),
        ("কাজী নজরুল ইসলাম কলকাতায় জন্মগ্রহণ করেন।", {("কাজী নজরুল ইসলাম", "born_in", "কলকাতা")}),
    ],
)
def test_relations(read, text, expected):
    assert triples(read(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Voltara Ltd is not a member of the Harbour Board.",
        "It is false that Voltara Ltd owns Quillon Labs.",
        "If Voltara Ltd acquires Quillon Labs, the lease ends.",
        "Voltara Ltd acquires Quillon Labs if the court agrees.",
        "Quillon Labs will be owned by Voltara Ltd.",
        "So Voltara Ltd owns Quillon Labs?",
        "It is the ferry business of Voltara Ltd, owned by Quillon Labs.",
        "The owner of Voltara Ltd founded Quillon Labs.",
        "Voltara Ltd bought Quillon Labs shares.",
        "Voltara Ltd bought Quillon Labs' ships.",
        "Voltara Ltd was sold last year to Quillon Labs.",
        "Voltara Ltd insures any Quillon Crate that it has, and each Quillon Crate owned by Tarn Ltd.",
        "A mill in Texas, United States, was built in 1900.",
        "We sell in Denmark and in India.",
        "We sell in Paris, Japan and China.",
        "~~Voltara Ltd owns Quillon Labs.~~",
        "Voltara Ltd ~~owns~~ sued Quillon Labs.",
        "# Ana Varga\n\nAna Varga is a pilot. Tom Reyes taught her. He joined Voltara Ltd.",
    ],
)
def test_what_a_sentence_does_not_state_is_no_relation(read, text):
    assert triples(read(text)) == set()


def test_a_relation_points_at_its_sentence(read):
    (relation,) = read("# Staff\n\nIt is late. Ana Varga lives in Leeds.").relations
    assert (relation.chunk, relation.sentence) == (1, 1)


@pytest.mark.parametrize(
    ("text", "subject", "aliases"),
    [
        (
            "# Barry Quill\n\nBarry Jarvis Quill (born 1977) is a painter.",
            "Barry Quill",
            ["Barry Jarvis Quill"],
        ),
        ("# 40 Days of Rain (film)\n\n40 Days of Rain is a film.", "40 Days of Rain", []),
        ("Quillon Labs is a maker of lamps.", "Quillon Labs", []),
    ],
)
def test_what_a_document_is_about(read, text, subject, aliases):
    found = read(text)
    assert (found.terms[found.subject].name, found.terms[found.subject].aliases) == (subject, aliases)


def test_each_value_is_found_in_its_own_sentence(read):
    found = read("Rs. 5 is due.\n\nNothing is here.\n\nWe owe 3 million euros on INV-204.\n\nIt rose by 4%")
    rows = zip(found.mentions[::5], found.mentions[1::5], strict=True)
    values = {found.terms[term].name: chunk for term, chunk in rows if ":" in found.terms[term].key}
    assert values == {"5 INR": 0, "3000000 EUR": 2, "INV-204": 2, "4%": 3}


def test_users_add_names_patterns_and_relations(read):
    overrides = {
        "entities": {
            "known": {"night shift": {"type": "organization", "aliases": ["the owls"]}},
            "ignore": ["Voltara"],
            "identifiers": {"order": {"pattern": r"#\d{5}"}},
        },
        "relations": {
            "relations": {"mentors": {"subject": ["person"], "object": ["name"], "forward": ["mentors"]}}
        },
    }
    found = read("Ana Varga mentors the Owls, says Voltara, under order #12345.", overrides)
    assert triples(found) == {("Ana Varga", "mentors", "night shift")}
    assert of_type(found, "identifier") == ["#12345"]
    assert "Voltara" not in names(found)


@pytest.mark.parametrize(
    ("overrides", "key"),
    [
        ({"entities": {"known": {"X": {"type": "animal"}}}}, "entities.known.X"),
        ({"entities": {"identifiers": {"order": {"pattern": "("}}}}, "entities.identifiers.order"),
        ({"entities": {"identifiers": {"order": {"pattern": "x", "with": "("}}}}, "order.with"),
        ({"entities": {"cues": {"before": {"place": "("}}}}, "entities.cues.before"),
        ({"relations": {"relations": {"likes": {"subject": ["cat"]}}}}, "relations.relations.likes.subject"),
        ({"relations": {"relations": {"likes": {"forward": ["["]}}}}, "relations.relations.likes.forward"),
    ],
)
def test_a_wrong_rule_is_named(read, overrides, key):
    with pytest.raises(UsageError, match=key):
        read("Ana Varga is here.", overrides)


def test_a_very_long_word_is_no_concept(read):
    assert of_type(read(f"{'কজ' * 40} {'কজ' * 14}9 {'ab' * 40}"), "concept") == []


PIECES = [
    *re.findall(
        r"\S+", "Mr Mrs. Dr The the of and for van Bank Ltd U.S. J. 's (HB) ( ) \" “ $ 5 1,000 May 2021"
    ),
    *re.findall(r"\S+", "% I al- 5th 10-K & . , ঢাকায় 雨林 İ ß Ǆ \u0301 x@y.org Monday President layer - _"),
    *("Ana Varga", "of the", ", Inc.", "is a", "works for", "\n", "\n\n", "# "),
]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", ""])), max_size=60))
def test_any_text_gives_sound_terms_and_mentions(read, pieces):
    found = read("".join(map("".join, pieces)))
    assert all(term.key and term.name and term.type in TYPES for term in found.terms)
    assert all(0 <= number < len(found.terms) for number in found.mentions[::5])
    assert all(relation.subject != relation.object for relation in found.relations)
