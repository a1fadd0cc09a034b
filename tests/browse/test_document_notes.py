"""The note on each document, in `documents`, `outline` and the export."""

import pytest
from support import write_files

import memorise

OPENING = (
    'This Supply Agreement (the "Agreement") is made as of the 3rd day of May, 2021, by and between Alder '
    'Mills, Inc., a Delaware corporation ("Alder") for itself and its Affiliates and '
    'Birch Foods Ltd ("Birch").'
)
TERM = "This Agreement shall continue for three years."
ABSTRACT = (
    "We count the ferries on nine rivers and find that most of them are late. Rain explains little of it."
)
BUSINESS = "Alder Mills grinds flour for bakeries in four countries, and has done so since 1950."
QUESTION = "Does the night ferry carry bicycles?"


def mail(number, sender, body):
    replies = f"In-Reply-To: <{number - 1}@x>\n" if number > 1 else ""
    headers = (
        f"From: {sender}\nSubject: Bicycles\nDate: {number} Mar 2024 09:00 +0000\nMessage-ID: <{number}@x>"
    )
    return f"{headers}\n{replies}\n{body}\n"


FILES = {
    "supply.txt": f"Exhibit 10.5\n\nSUPPLY AGREEMENT\n\n{OPENING}\n\n1. Price. Flour costs $4 a sack.\n\n"
    f"2. Term and Termination\n\nIf Birch fails to pay, this Agreement continues no longer.\n\n{TERM}\n",
    "blank.txt": 'LOAN AGREEMENT\n\nThis Agreement, dated [ ], is among\n\nAna Ruiz ("Lender"),\n\n'
    'Elm Bank PLC ("Agent")\n\nand\n\nDev Sen ("Borrower").\n\nThe Loan of 4 June 1999 is repaid.\n',
    "paper.md": "# Late Ferries\n\nAna Ruiz*, Dev Sen and Li van Wei\n\nRiver University\n\n"
    f"## Abstract\n\n{ABSTRACT}"
    "\n\n## 5 Conclusion\n\nFerries are late because their timetables leave no time for loading.\n",
    "filing.md": "# FORM 10-K\n\nFor the fiscal year ended June 30, 2020\n\nAlder Mills, Inc.\n\n"
    "(Exact name of registrant)"
    "\n\nIndicate by check mark whether the registrant is a shell company or is not one.\n\n"
    f"## Item 1. Business\n\n{BUSINESS}\n",
    "report.md": "# Harbour Report\n\nPrepared by: Ana Ruiz\n\nWe thank all of those who gave "
    "their time to help us.\n\nThis report describes the state of the harbour wall.\n",
    "costs.csv": "Item,Cost\nRope,4\nTar,9\nSail,70\n",
    "rent.txt": "দোকান ভাড়ার চুক্তিপত্র\n\nএই চুক্তিপত্র ৩ মে ২০২১ তারিখে সম্পাদিত হলো।\n\nপ্রথম পক্ষ: "
    "সালমা খাতুন, ঢাকা\n\n"
    "দ্বিতীয় পক্ষ: জামাল সরদার, খুলনা\n\nএই চুক্তির মেয়াদ তিন বছর।\n",
    "plain.txt": "The river rose in the night and covered the lower steps of the landing.\n",
    "1.eml": mail(1, "ana@example.org", f"Hello,\n\n{QUESTION}"),
    "2.eml": mail(2, "dev@example.org", "I will ask the captain."),
    "3.eml": mail(3, "dev@example.org", "Hi Ana,\n\nYes, it carries ten.\n\n> I will ask the captain."),
}


def quoted(outline):
    return {quote["about"]: quote["text"] for quote in outline.get("quotes", ())}


@pytest.fixture
def notes(tmp_path):
    write_files(tmp_path / "pile", FILES)
    memorise.digest([tmp_path / "pile"])
    return {name: memorise.outline(name) for name in FILES}


def test_each_kind_of_document_has_its_note(notes, tmp_path):
    kinds = {each["doc"]: each["kind"] for each in memorise.documents()["documents"]}
    assert kinds == {name: note["kind"] for name, note in notes.items()}
    assert list(map(kinds.get, FILES))[:9] == [
        *("contract", "contract", "paper", "filing", "report", "spreadsheet", "contract", None, "mail")
    ]

    supply, blank, paper, filing, report, costs, rent, plain, first, middle, _ = notes.values()
    assert (supply["title"], supply["date"]) == ("SUPPLY AGREEMENT", "2021-05-03")
    assert (supply["summary"], supply["summary_from"]) == (OPENING, "opening, line 5")
    assert supply["parties"] == ["Alder Mills, Inc.", "Birch Foods Ltd"]
    assert quoted(supply) == {"term": TERM}
    assert (blank["date"], blank["parties"]) == (None, ["Ana Ruiz", "Elm Bank PLC", "Dev Sen"])
    assert (rent["date"], rent["parties"]) == ("2021-05-03", ["সালমা খাতুন", "জামাল সরদার"])
    assert "তিন বছর" in quoted(rent)["term"]

    assert (paper["summary"], paper["authors"]) == (ABSTRACT, ["Ana Ruiz", "Dev Sen", "Li van Wei"])
    assert quoted(paper)["conclusion"].startswith("Ferries are late")
    assert (filing["summary"], quoted(filing)) == (
        BUSINESS,
        {"period": "For the fiscal year ended June 30, 2020"},
    )
    assert report["summary"].startswith("This report describes") and report["authors"] == ["Ana Ruiz"]
    assert costs["summary"] == "Item | Cost" and "3 rows" in costs["summary_from"]
    assert plain["title"] is None and not {"authors", "parties", "quotes"} & set(plain)

    assert (first["summary"], quoted(first)) == (QUESTION, {"last reply": "Yes, it carries ten."})
    assert [(quote["about"], quote["doc"]) for quote in middle["quotes"]] == [
        ("question", "1.eml"),
        ("last reply", "3.eml"),
    ]

    memorise.export(tmp_path / "out")
    exported = next((tmp_path / "out" / "documents").rglob("supply*")).read_text(encoding="utf-8")
    for shown in ("# SUPPLY AGREEMENT", "Kind: contract", "Date: 2021-05-03", "Birch Foods Ltd", TERM):
        assert shown in exported
