"""Numbered and run-in headings, and the sections under which their text is cited."""

from pdf_samples import BOLD, PROSE, RULES, Sheet, read, texts

from stages.segment import segment


def written(*pages):
    """Each paragraph is one line; one that starts with "*" is bold."""
    sheet = Sheet()
    for page in pages:
        for number, line in enumerate(page):
            sheet.put(72, 130 + 26 * number, line.lstrip("*"), BOLD if line[0] == "*" else "Helvetica")
        sheet.showPage()
    return read(sheet.done())


def cited(document):
    """The headings over each passage, by its last word."""
    chunks = segment(document, RULES).chunks
    return {chunk.text.split()[-1].strip("."): chunk.heading for chunk in chunks if chunk.kind != "heading"}


def test_a_clause_is_cited_under_its_own_number():
    document = written(
        [
            "5. Fees.",
            "*5.1 Reports and Payment",
            "The tenant pays by the month.",
            "5.2 The tenant shall also pay for water.",
            "6. Term and Notice.",
            "6.1 Term. The lease runs for one year.",
            "Section 5.1 of this lease applies throughout.",
            "7. Either party may ask for arbitration.",
        ]
    )
    assert cited(document) == {
        "month": ("5. Fees", "5.1 Reports and Payment"),
        "water": ("5. Fees", "5.2"),
        "year": ("6. Term and Notice", "6.1 Term"),
        "throughout": ("6. Term and Notice", "6.1 Term"),
        "arbitration": ("7",),
    }


def test_articles_take_their_titles_and_an_exhibit_ends_them():
    document = written(
        ["*RECITALS", "The owner has a boat.", "ARTICLE I", "HIRE", "Section 1.1 Fee. It is paid weekly."],
        ["ARTICLE II", "REPAIRS", "Section 2.1 Hull. The owner mends it."],
        ["EXHIBIT A", "Inventory", "There are two oars."],
    )
    assert cited(document) == {
        "boat": ("RECITALS",),
        "weekly": ("ARTICLE I HIRE", "Section 1.1 Fee"),
        "it": ("ARTICLE II REPAIRS", "Section 2.1 Hull"),
        "oars": ("EXHIBIT A Inventory",),
    }


def test_headings_in_one_type_nest_by_part_and_item():
    page = [
        "*PART I",
        "*Item 1. Business",
        "*OUR FLEET",
        "We own ferries.",
        "*Item 1A. Risks",
        "There are storms.",
    ]
    assert cited(written([*page, "*PART II", "*Item 5. Market", "Shares are scarce."])) == {
        "ferries": ("PART I", "Item 1. Business", "OUR FLEET"),
        "storms": ("PART I", "Item 1A. Risks"),
        "scarce": ("PART II", "Item 5. Market"),
    }


def test_lists_and_contents_are_no_headings():
    page = ["1.1 Boats", "1.2 Tides", "1.3 Storms", "Bring these along.", "1. Red Rope", "2. Green Paint"]
    assert not texts(written(page), "heading")


def test_a_list_within_a_section_does_not_end_it():
    document = written(["*1. Scope", "Do as follows.", "*2. Steps", "1. Untie.", "2. Row.", "3. Moor."])
    assert cited(document)["Moor"] == ("2. Steps",)


def test_clauses_with_hanging_numbers_are_no_table():
    sheet = Sheet()
    for y, number, title in ((100, "4.1", "Ledger"), (130, "4.2", "Storms")):
        sheet.put(72, y, number).lines(110, y, [f"{title}. {PROSE[0]} {PROSE[1]}", PROSE[6]])
    document = read(sheet.done())
    assert (texts(document, "heading"), texts(document, "row")) == (["4.1 Ledger", "4.2 Storms"], [])


def test_the_lines_of_a_title_are_one_heading_with_its_words_mended():
    sheet = Sheet()
    for y, line in ((80, "Harbours:"), (100, "On Navi-"), (120, "gation by the Stars in Winter")):
        sheet.put(306, y, line, BOLD, 18, "centre")
    document = read(sheet.lines(72, 160, PROSE).done())
    assert texts(document, "heading") == ["Harbours: On Navigation by the Stars in Winter"]


def test_an_abstract_that_runs_in_has_its_heading():
    document = read(Sheet().lines(72, 100, ["Abstract. " + PROSE[0], *PROSE[1:]]).done())
    assert texts(document) == ["Abstract", " ".join(PROSE)]
