"""A reply must not mislead: units, years, versions, dates, languages and changed files."""

import os
import random
import shutil
from pathlib import Path

import pytest
from support import run, write_files, zipped

import memorise
from memorise.query.filters import Filters
from memorise.query.reply import describe
from memorise.query.search import search
from stages.common.document import Block, Document, Span
from stages.common.rulebook import Rules
from stages.common.text.sentences import cut_short
from stages.convert import convert
from stages.convert.names import hint_for
from stages.segment import segment

TABLE = "| | 2024 | 2023 |\n|-|-|-|\n| Fares | 9,120 | 8,004 |\n| Harbour dues | 420 | 400 |\n"
MAIL = (
    "From: Ada Fenn <ada@example.org>\nSubject: Roof\nDate: Mon, 05 May 2025 09:00:00 +0000\n\n"
    "The scaffolding goes up on 3 June 2025.\n"
)


def captions(text, rules, name="a.md"):
    document = convert(text.encode(), hint_for(name, rules), rules, lambda data: "")
    chunks = segment(document, rules).chunks
    return {chunk.text.partition(" |")[0]: chunk.caption for chunk in chunks if chunk.kind == "row"}


def row(*cells, **place):
    return Block("row", cells=[[Span(cell)] if cell else [] for cell in cells], **place)


@pytest.mark.parametrize(
    ("text", "caption"),
    [
        (f"# Results\n\n(in thousands of pounds)\n\n{TABLE}", "(in thousands of pounds)"),
        (f"Results\n\n£'000\n\n{TABLE}", "Results · £'000"),
        (
            f"It rained. Costs were as follows ($ in millions):\n\n{TABLE}",
            "Costs were as follows ($ in millions):",
        ),
        (f"# Notes (in millions)\n\n## Costs\n\nIt rained.\n\n{TABLE}", "Notes (in millions)"),
        (f"# Notes\n\n(in millions)\n\n## Costs\n\nIt rained.\n\n{TABLE}", "(in millions)"),
        (f"# A\n\nTabular amounts are in millions.\n\n# B\n\n{TABLE}", "Tabular amounts are in millions"),
        (f"{TABLE}\nTable 2: Costs of the ferry.\n", "Table 2: Costs of the ferry."),
        (f"{TABLE}\nAmounts in thousands.\n", "Amounts in thousands."),
        (f"# A\n\n(in millions)\n\nIt rained.\n\n# B\n\n{TABLE}", ""),
        (f"(in millions)\n\n| a | b |\n|-|-|\n| c | 1 |\n\nIt rained.\n\n{TABLE}", ""),
        (f"We carried $4 million of cargo.\n\n{TABLE}", ""),
    ],
)
def test_a_row_has_its_own_tables_caption(rules, text, caption):
    assert captions(text, rules)["Harbour dues"] == caption


def test_a_caption_that_the_file_marks(rules):
    page = "<table><caption>Costs, in thousands</caption><tr><th>Item<th>2024<tr><td>Fuel<td>12</table>"
    assert captions(page, rules, "a.html")["Fuel"] == "Costs, in thousands"


def test_rows_without_figures_label_those_under_them(rules):
    rows = [
        "| | (in millions) | (in millions)",
        "| Year ended 31 March 2024",
        "| Changes in stock:",
        "| Rope | 1 | 2",
    ]
    rows += ["| Total | 1 | 2", "| Year ended 31 March 2023", "| Tar | 3 | 4"]
    found = captions("| Item | North | South |\n|-|-|-|\n" + "\n".join(rows), rules)
    assert found["Rope"].endswith("(in millions) · Year ended 31 March 2024 · Changes in stock:")
    assert found["Total"].endswith("(in millions) · Year ended 31 March 2024")
    assert found["Tar"].endswith("(in millions) · Year ended 31 March 2023")


def test_a_table_goes_on_from_the_page_before(rules):
    blocks = [
        Block(spans=[Span("(in thousands)")], page=1),
        row("Item", "2024", table=1, header=True, page=1),
        row("Fares", "9", table=1, page=1),
        Block("furniture", [Span("Annual report")], page=2),
        row("Fuel", "2", table=2, page=2),
        row("Ada", "Fenn", "mate", table=3, page=3),
    ]
    *_, fuel, crew = segment(Document(blocks), rules).chunks
    assert (fuel.header, fuel.caption) == ("Item | 2024", "(in thousands)")
    assert (crew.header, crew.caption) == ("", "")


def test_printed_tables_share_a_unit_but_not_a_period(rules):
    blocks = [
        Block(spans=[Span("Costs of 2024 were as follows (in millions):")], page=1),
        row("Item", "2024", table=1, header=True, page=1),
        row("Ferries", "", table=1, page=1),
        row("Fuel", "9", table=1, page=1),
        row("Item", "Earlier", table=2, header=True, page=1),
        row("Fuel", "2", table=2, page=1),
    ]
    *_, first, _, second = segment(Document(blocks), rules).chunks
    assert first.caption == "Costs of 2024 were as follows (in millions): · Ferries"
    assert second.caption == "(in millions)"


def test_a_row_keeps_its_unit_and_header_in_any_budget(ask):
    reply = ask({"a.md": f"(in thousands)\n\n{TABLE}"}, "harbour dues", budget=20)
    assert "(in thousands)\n| 2024 | 2023\nHarbour dues | 420" in describe(reply)


def test_another_years_figure_does_not_pass_for_the_answer(ask):
    files = {"norda.md": f"# Norda\n\n{TABLE}", "sula.md": "# Sula\n\n" + TABLE.replace("2024", "2021")}
    held, lacking = (ask(files, f"What were the harbour dues of Norda in {year}?") for year in (2023, 2021))
    assert "missing_years" not in held
    assert (lacking["missing_years"], lacking["low_confidence"]) == (["2021"], True)
    assert max(hit["score"] for hit in lacking["hits"]) <= 0.3
    assert "not about 2021, but 2023, 2024" in describe(lacking)
    assert ask(files, "Norda harbour dues in 2019 and 2024")["missing_years"] == ["2019"]
    assert "missing_years" not in ask(files, "Norda harbour dues since 2019")
    assert "missing_years" not in ask(
        {"a.md": "Harbour dues were 400 from 2019 to 2023."}, "harbour dues 2021"
    )


def test_a_decline_says_what_to_try(ask):
    reply = ask({}, "quantum chromodynamics")
    assert reply["reason"] == "no passage matched these words"
    assert all(f"`{name}`" in describe(reply) for name in ("also", "find", "documents"))
    assert "languages" not in reply


def test_a_question_in_another_language_is_asked_to_be_translated(ask, index_of):
    for question in ("Wann öffnet der Markt und wo ist er?", "বাজার কখন খোলে?"):
        reply = ask({}, question)
        assert reply["languages"] == ["en"]
        assert "in English. Send a translation" in reply["advice"]
    assert "languages" not in ask({}, "বাজার কখন খোলে?", also=["When do the stalls open?"])
    german = {"a.md": "Der Markt ist am Samstag offen, und die Stände sind auf dem Platz vor der Kirche."}
    assert "in German" in search([index_of(german, alone=True)], "When is the market open?")["advice"]


def lease(number, opening=""):
    terms = "The tenant keeps the garden tidy.\n\nThe landlord insures the building.\n\nNo boats in the yard."
    return f"# Lease\n\n{opening}\n\nThe monthly rent is {700 + number} pounds.\n\n{terms}"


def test_the_latest_version_answers_unless_another_is_named(index_of):
    index = index_of({f"lease-v{number}.md": lease(number) for number in range(1, 121)})
    hits = search([index], "What is the monthly rent?")["hits"]
    assert {hit["doc"] for hit in hits} == {"lease-v120.md"}
    assert (hits[0]["differs_in"][0], hits[0]["differs_count"]) == ("lease-v119.md", 119)
    named = search([index], "What is the monthly rent in v17?")["hits"][0]
    assert (named["doc"], named["superseded_by"]) == ("lease-v17.md", "lease-v120.md")
    assert search([index], "What was the original monthly rent?")["hits"][0]["doc"] == "lease-v1.md"


def test_versions_go_by_their_dates_and_within_the_filters(index_of):
    index = index_of({f"{name}.md": lease(n, f"1 May 202{n}") for n, name in enumerate("cab")})
    first, *others = search([index], "monthly rent")["hits"]
    assert first["doc"] == "b.md"
    assert others
    assert all(hit["superseded_by"] == "b.md" for hit in others)
    assert search([index], "monthly rent", filters=Filters(until="2021"))["hits"][0]["doc"] == "a.md"
    assert search([index], "monthly rent in 2020")["hits"][0]["doc"] == "c.md"


def test_like_documents_in_no_known_order_all_answer(ask):
    hits = ask({"mill.md": lease(1), "barn.md": lease(2)}, "monthly rent")["hits"]
    assert {hit["doc"] for hit in hits} == {"mill.md", "barn.md"}
    assert not any("superseded_by" in hit for hit in hits)


def dates_of(index):
    return {index.corpus.docs[n]: date for n, date in zip(index.places.document, index.dates, strict=True)}


def test_the_dates_of_documents(index_of):
    expected = {
        "invoice-2041.txt": ("5 May 2023\n\nRope.", "2023-05-05"),
        "invoice-2019.txt": ("Tar.", ""),
        "plan-2050.txt": ("Piers.", ""),
        "report-2019.txt": ("Oars.", "2019"),
        "2020-01-02 roof.eml": (MAIL, "2025-05-05"),
        "2020-01-02 roof.eml/quote.txt": ("Poles.", "2025-05-05"),
        "2020-01-02 roof.eml/survey.txt": ("1 March 2024\n\nSlates.", "2024-03-01"),
    }
    index = index_of({name: text for name, (text, _) in expected.items()}, alone=True)
    assert dates_of(index) == {name: date for name, (_, date) in expected.items()}


def test_the_month_may_come_first(index_of):
    files = {
        "a.txt": "03/04/2021 The crane came.",
        "b.txt": "3 April 2021. The crane left.",
        "05-06-2021.txt": "Tar.",
    }
    index = index_of(files, alone=True, rules=Rules({"entities": {"day_first": False}}))
    assert list(map(dates_of(index).get, files)) == ["2021-03-04", "2021-04-03", "2021-05-06"]
    assert search([index], "crane on March 4, 2021")["hits"][0]["doc"] == "a.txt"
    assert search([index], "crane on 04/03/2021")["hits"][0]["doc"] == "b.txt"


def test_a_mails_hit_has_its_sender_and_date(ask):
    reply = ask({"roof.eml": MAIL}, "When does the scaffolding go up?")
    assert "From: Ada Fenn <ada@example.org>, 2025-05-05 09:00" in describe(reply)


def test_struck_text_that_is_cut_short_stays_struck(ask):
    text = "The rent is ~~nine hundred pounds a month, paid in advance~~ waived."
    assert ask({"a.md": text}, "rent", budget=30)["hits"][0]["text"] == "The rent is ~~nine hundred~~"
    pick = random.Random(1)
    for _ in range(300):
        whole = " ".join(pick.choices(["rope", "~~tar and oars~~", "~~a~~", "~~chandlery~~"], k=5))
        cut = cut_short(whole, longest := pick.randrange(1, len(whole)))
        assert len(cut) <= longest
        assert cut.count("~") % 4 == 0


def test_a_word_for_the_pile_may_be_a_subject(tmp_path):
    memorise.digest(write_files(tmp_path, {"a.md": "The library lends tools.", "b.md": "The ferry sails."}))
    assert memorise.recall("Tell me about the library")["hits"][0]["doc"] == "a.md"
    assert "synopsis" not in memorise.recall("Tell me about the library")
    for question in ("Tell me about this library", "Tell me about the archive", "What is the library about?"):
        assert "synopsis" in memorise.recall(question)


def test_changed_files_are_stale_and_a_refresh_is_due(tmp_path):
    files = {"oars.csv": "Kind,Count\nAsh,2\nPine,3\n"}
    files |= {f"{word}.txt": f"The {word} is in the shed." for word in ("rope", "anchor", "sail")}
    boxes = {
        "box.zip": zipped({"oar.txt": "The oar is in the shed."}),
        "bag.zip": zipped({"net.txt": "A shed net."}),
    }
    folder, disk = (
        write_files(tmp_path / "a", files | boxes),
        write_files(tmp_path / "b", {"tar.txt": "Shed tar."}),
    )
    memorise.digest([folder, disk])
    shutil.rmtree(disk)
    memorise.digest()
    os.utime(folder / "sail.txt", (1, 1))
    assert "refresh_due" not in memorise.status()["projects"][0]
    write_files(folder, {"rope.txt": "The rope is in the loft.", "box.zip": zipped({}), "new.txt": "New."})
    (folder / "anchor.txt").unlink()
    (folder / "oars.csv").unlink()
    assert memorise.tables()["tables"][0]["stale"]

    for cited in (memorise.find("shed")["documents"], memorise.recall_each("shed")["hits"]):
        assert {each["doc"] for each in cited if "stale" in each} == {
            "rope.txt",
            "anchor.txt",
            "box.zip/oar.txt",
        }
        assert {each["doc"] for each in cited if "retained" in each} == {"tar.txt"}
    hit = memorise.recall("Where is the rope?")["hits"][0]
    assert hit["stale"] is memorise.expand(hit["id"])["stale"] is memorise.read("rope.txt")["stale"] is True
    assert "(stale: its file has changed" in run("recall", "rope").stdout
    assert "a refresh is due (files: 1 new, 2 changed, 2 gone): memorise digest" in run("status").stdout


def test_format_1_knows_its_files_hashes(home):
    from memorise.store.memory import read_memory
    from stages.common.codec import content_hash

    fixture = Path(__file__).parents[1] / "fixtures/scans-format-1"
    shutil.copytree(fixture / "home", home, dirs_exist_ok=True)
    known = read_memory("default", lambda memory: memory.file_hash(memory.docs.index("gates.pdf")))
    assert known == content_hash((fixture / "scans/gates.pdf").read_bytes())


def test_a_mere_mention_of_the_year_does_not_answer_for_it(ask):
    people = "## People\n\nIda Lund joined Norda in fiscal 2015.\n\nShe sails.\n\nShe rows."
    files = {"norda.md": f"# Norda\n\n{people}\n\n## Accounts\n\n{TABLE}"}
    assert ask(files, "Norda's harbour dues in fiscal 2015")["missing_years"] == ["2015"]
    assert "missing_years" not in ask(files, "Who joined Norda in 2015?")
