"""The title that the segment stage gives a document."""

import pytest

from memorise import Block, Document, Span
from stages.common.rulebook import Rules
from stages.segment import segment

RULES = Rules()
OPENING = (
    "This Agreement is made on 3 May 2021 between Alder Mills Ltd and Birch Foods Inc., who agree as follows."
)
PROSE = "The ferry carried more people this year than in any year before it, and it was late less often too."
LEGEND = "CERTAIN PARTS OF THIS AGREEMENT HAVE BEEN OMITTED"


def title(*lines, given="", page=1):
    """A line that starts with "# " is a heading."""
    blocks = [
        Block("heading", [Span(line[2:])], level=1, page=page)
        if line.startswith("# ")
        else Block(spans=[Span(line)], page=page)
        for line in lines
    ]
    return segment(Document(blocks, given, "pdf" if page else "markdown"), RULES).title


@pytest.mark.parametrize(
    ("cover", "expected"),
    [
        (["# Exhibit 10.5", LEGEND, "# EXECUTION COPY", "SUPPLY AGREEMENT"], "SUPPLY AGREEMENT"),
        (["# ALDER MILLS LTD", "# Supply Agreement", "# Between"], "Supply Agreement"),
        (["EXHIBIT 10(b) SUPPLY AGREEMENT DATED 3 MAY 2021"], "SUPPLY AGREEMENT"),
        (
            ["AMENDED AND RESTATED", "SUPPLY AND", "LICENSE AGREEMENT"],
            "AMENDED AND RESTATED SUPPLY AND LICENSE AGREEMENT",
        ),
        (["AMENDMENT NO. 2", "TO", "SUPPLY AGREEMENT", "between"], "AMENDMENT NO. 2 TO SUPPLY AGREEMENT"),
        (["JOINT VENTURE", "AGREEMENT"], "JOINT VENTURE AGREEMENT"),
        ([f"Exhibit 4 SUPPLY AGREEMENT {OPENING}"], "SUPPLY AGREEMENT"),
        (["# Exhibit A", OPENING.replace("This", "This Flour Supply")], "Flour Supply Agreement"),
        (["# CONTENT HOSTING", "# SERVICES AGREEMENT"], "CONTENT HOSTING SERVICES AGREEMENT"),
        (["MARKED PARTS OF THIS AGREEMENT ARE SECRET", PROSE, "2021 LOAN AGREEMENT"], "2021 LOAN AGREEMENT"),
        (["AGREEMENT BETWEEN ALDER AND BIRCH"], "AGREEMENT BETWEEN ALDER AND BIRCH"),
        (["# EX-10.1"], ""),
    ],
)
def test_a_contract_has_its_own_name(cover, expected):
    assert title(*cover, OPENING) == expected


def test_a_bengali_contract():
    lines = ["বিসমিল্লাহির রাহমানির রাহিম", "দোকান ভাড়ার চুক্তিপত্র", "এই চুক্তিপত্র ৩ মে ২০২১ তারিখে সম্পাদিত হলো।"]
    assert title(*lines).endswith("চুক্তিপত্র")


def test_a_stamp_is_no_title_even_in_the_files_properties():
    assert title("Exhibit 10.5", "SUPPLY AGREEMENT", OPENING, given="Exhibit 10.5") == "SUPPLY AGREEMENT"


def test_a_title_broken_over_lines_is_whole():
    assert title("# REASONING VIA AB-", "# STRACTION", "# Abstract", PROSE) == "REASONING VIA ABSTRACTION"
    assert (
        title("# Learning by Self-", "Teaching", f"Self-teaching helps. {PROSE}")
        == "Learning by Self-Teaching"
    )
    assert title("# A Study of", "# River Ferries", "Ana Ruiz", PROSE) == "A Study of River Ferries"
    assert title("# How to log in", "# Steps", PROSE, page=None) == "How to log in"


def test_a_filing_is_called_after_its_company_and_form():
    cover = ["# SECURITIES AND EXCHANGE COMMISSION", "# FORM 10-K", "Alder Mills, Inc."]
    assert title(*cover, "(Exact name of registrant as specified)") == "Alder Mills, Inc. (Form 10-K)"


def test_a_section_about_a_contract_does_not_name_the_whole():
    assert title("# Weekly notes", "# Lease Renewal", PROSE, page=None) == "Weekly notes"
    assert title("# Annual Report", PROSE, "# Supply Agreement", OPENING) == "Annual Report"


@pytest.mark.parametrize(
    "first",
    ["Dear Ana Ruiz", "Alder Mills Ltd", "12 Mill Road, Leeds", "It rained all day.", "Date: 3 May 2021"],
)
def test_no_title_is_better_than_a_guess(first):
    assert title(first, PROSE) == ""


@pytest.mark.parametrize(
    "first",
    ["Safe transport of patients by river", "Ferries: A Cheaper Way to Cross?", "1998 Flood in Review"],
)
def test_a_plain_first_line_can_be_the_title(first):
    assert title(first, PROSE) == first
