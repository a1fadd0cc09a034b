"""`tables` and `sql`, on digested files."""

import os
import sqlite3
import threading

import openpyxl
import pytest
from support import run, run_json, stored_bytes, write_files

import memorise
from memorise import MemoriseError, UsageError

SALES = (
    "Sales by boat\n\nBoat;Month;Profit\nTern;2025-01;1.200,50\nTern;2025-02;-200,25\nPetrel;2025-01;3.000\n"
)
COSTS = 'Item,Cost,Code\nRope,"$1,200.00",007\nTar,(300),012\nNails,ask Ana,110\nPaint,€50,111\nTotal,950,\n'
REPORT = (
    "<h1>Fleet</h1><p>Crew (in thousands)</p><table><tr><th>Port<th>Hands<th>Hands<th></tr>"
    "<tr><td>Leith<td>4<td>5<td>x<tr><td>Oban<td>6<td>7<td>y</table><p>Walrus sightings</p>"
    "<table><tr><th>Bay<th>Seen<tr><td>Skerry<td>2<tr><td>Voe<td>3</table>"
)
LONG = "Name,Amount\n" + "".join(f"quokka{number},{number}\n" for number in range(30))
FILES = {"sales.csv": SALES, "costs.csv": COSTS, "report.html": REPORT, "long.csv": LONG}
FILES |= dict.fromkeys(("a/log.csv", "b/log.csv", "order.csv", "Рейсы.csv"), "Day,Knots\nMon,4\nTue,5\n")
RULES = "rules: {tables: {cached_from: 20, query: {seconds: 1, megabytes: 20}}}"


def digested(folder, files):
    write_files(folder, {"memorise.yaml": RULES} | {f"pile/{name}": text for name, text in files.items()})
    memorise.digest(folder / "pile", config=folder / "memorise.yaml", workers=1)


@pytest.fixture(scope="module")
def shared_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MEMORISE_HOME", str(folder / "home"))
        digested(folder, FILES)
    return folder / "home"


@pytest.fixture
def pile(shared_home, home, monkeypatch):
    monkeypatch.setenv("MEMORISE_HOME", str(shared_home))


def rows(query):
    return memorise.sql(query)["rows"]


def names(*words, **options):
    return [table["name"] for table in memorise.tables(*words, **options)["tables"]]


def test_tables_have_usable_names_columns_and_captions(pile):
    first, second = memorise.tables(type="html")["tables"]
    assert (first["name"], first["unit"], second["caption"]) == (
        "report_t1",
        "in thousands",
        "Walrus sightings",
    )
    assert [column["name"] for column in first["columns"]] == ["Port", "Hands", "Hands_2", "column_4"]
    assert len(set(names())) == 9
    for table in memorise.tables()["tables"]:
        assert rows(f"SELECT COUNT(*) FROM {table['name']}") == [[table["rows"]]]


def test_a_search_finds_captions_columns_and_cells(pile):
    assert names("walrus") == names("skerry") == names("voe sighting") == ["report_t2"]
    assert names("oban") == ["report_t1"]
    assert names("profits") == ["sales"]
    assert names("oban skerry") == []


def test_the_commands_sum_and_cite(pile):
    assert run_json("sql", 'SELECT SUM("Profit") FROM sales')["rows"] == [[4000.25]]
    assert (
        "Petrel | line 6" in run("sql", "SELECT Boat, _place FROM SALES ORDER BY Profit DESC LIMIT 1").stdout
    )
    assert '"Month" date' in run("tables", "boat").stdout
    assert memorise.sql("SELECT * FROM sales")["columns"] == ["Boat", "Month", "Profit"]
    assert memorise.sql("SELECT *, _row FROM sales")["columns"] == ["Boat", "Month", "Profit", "_row"]
    assert rows("SELECT Hands / Hands_2 FROM report_t1 LIMIT 1") == [[0.8]]


def test_what_a_sum_leaves_out_or_mixes_is_said_with_a_way_to_see_it(pile):
    answer = memorise.sql("SELECT SUM(Cost) FROM costs")
    assert answer["rows"] == [[950]]
    totals, untyped, mixed = answer["warnings"]
    assert "'Total' (line 6)" in totals and "costs_all" in totals
    assert "'ask Ana' (line 4)" in untyped and "€ (1)" in mixed
    assert rows('SELECT "Cost:text" FROM costs WHERE Cost IS NULL') == [["ask Ana"]]
    assert rows("""SELECT Cost FROM costs WHERE "Cost:unit" = '€'""") == [[50]]
    assert rows("SELECT Item FROM costs_all WHERE _total") == [["Total"]]
    assert len(memorise.sql("SELECT Item FROM costs")["warnings"]) == 1
    assert "not a column of numbers" in memorise.sql("SELECT SUM(Code) FROM costs")["warnings"][-1]


@pytest.mark.parametrize(
    ("query", "offer"),
    [
        ('SELECT SUM("Proft") FROM sales', 'sales has "Profit"'),
        ("SELECT * FROM sails", r"sales \(sales.csv\)"),
        ("SELECT * FROM report", "report_t1 to report_t2"),
        ("SELECT * FROM report_t9", "report_t1"),
        ("SELECT * FROM log", r"log_\w{4} \(a/log.csv\)"),
    ],
)
def test_a_wrong_name_offers_the_right_ones(pile, query, offer):
    with pytest.raises(MemoriseError, match=offer):
        memorise.sql(query)


def test_a_long_sum_is_exact_to_the_cent(pile):
    assert rows("SELECT SUM(0.1), 1.0 / 3 FROM long a, long b, long c") == [[2700, 0.333333333333333]]


def test_quotes_comments_and_many_tables(pile):
    assert rows("""/* " */ SELECT 'a "b"' -- "c\n FROM sales, "costs" LIMIT 1;""") == [['a "b"']]
    assert rows("SELECT SUM(Knots) FROM Рейсы") == [[9]]
    assert rows("WITH sales AS (SELECT 1) SELECT * FROM sales") == [[1]]


def test_a_query_may_name_more_tables_than_sqlite_attaches(tmp_path):
    digested(tmp_path, {f"m{month}.csv": f"Boat,Fare\nTern,{month}\nAuk,100\n" for month in range(12)})
    union = " UNION ALL ".join(f"SELECT Fare FROM m{month}" for month in range(12))
    assert rows(f"SELECT SUM(Fare) FROM ({union})") == [[1266]]


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM sales",
        "WITH x AS (SELECT 1) DELETE FROM sales",
        "ATTACH 'made.db' AS made",
        "SELECT 1; VACUUM INTO 'made.db'",
        "PRAGMA query_only = OFF",
        "SELECT load_extension('made')",
        "",
    ],
)
def test_a_query_only_reads(pile, query, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UsageError, match="Only one SELECT"):
        memorise.sql(query)
    assert not os.listdir(tmp_path)


def test_limits_stop_a_query_and_spare_this_process(pile):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
    with pytest.raises(MemoriseError, match="1 seconds"):
        memorise.sql(endless + "SELECT COUNT(*) FROM n")
    with pytest.raises(MemoriseError, match="20 MB"):
        memorise.sql(endless + "SELECT zeroblob(1000000) || i FROM n ORDER BY 1")
    assert sqlite3.connect(":memory:").execute("PRAGMA hard_heap_limit").fetchone() == (0,)


def test_replies_are_bounded_and_paged(pile):
    answer = memorise.sql("SELECT Amount FROM long", offset=10, limit=5)
    assert (answer["rows"][0], answer["total"], answer["next"]) == ([10], 30, 15)
    wide = memorise.sql("SELECT hex(zeroblob(5000)) FROM long")
    assert wide["next"] == len(wide["rows"]) < 10 and "cut at 1,000" in wide["warnings"][0]


def test_a_table_too_wide_for_sqlite_is_listed_and_says_so(tmp_path):
    digested(tmp_path, {"wide.csv": ",".join(f"c{n}" for n in range(2001)) + ("\n1" + ",1" * 2000) * 2})
    assert names() == ["wide"]
    with pytest.raises(MemoriseError, match="2,001 columns"):
        memorise.sql("SELECT c1 FROM wide")


def test_a_memory_with_work_pending_answers_and_says_so(tmp_path):
    cancel = threading.Event()
    write_files(tmp_path, {"sales.csv": SALES})
    with pytest.raises(memorise.CancelledError):
        memorise.digest(tmp_path, cancel=cancel, progress=lambda stage, *_: stage == "graph" and cancel.set())
    answer = memorise.sql("SELECT COUNT(*) FROM sales")
    assert answer["rows"] == [[3]] and answer["pending"] == memorise.tables()["pending"]


def test_the_cache_is_private_optional_and_loses_deleted_text(tmp_path, home):
    digested(tmp_path, {"long.csv": LONG.replace("Name", "Wombat"), "sales.csv": SALES})
    cache, total = home / "projects" / "default" / "tables", "SELECT SUM(Amount) FROM long"
    cache.write_text("a file, so that nothing can be written below it")
    assert rows(total) == [[435]]
    cache.unlink()
    assert rows(total) == [[435]] and names() == ["long", "sales"]
    (database,) = cache.glob("*.sqlite")
    assert os.name == "nt" or not database.stat().st_mode & 0o077
    for file in cache.iterdir():
        file.write_bytes(file.read_bytes()[:-40])
    assert rows(total) == [[435]]
    assert b"quokka" in stored_bytes(cache) and b"wombat" in stored_bytes(cache)
    (tmp_path / "pile" / "long.csv").unlink()
    memorise.digest()
    assert b"quokka" not in stored_bytes(home) and b"wombat" not in stored_bytes(home)


def test_json_each_and_a_place_beside_all_columns(pile):
    assert rows("SELECT SUM(value) FROM sales, json_each('[1, 2]')") == [[9]]
    assert memorise.sql("SELECT *, _place FROM sales")["columns"].count("_place") == 1


def test_a_sheet_is_summed_by_its_stored_values(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Boat", "Fare", "Share", "Weight", "Worth"])
    for boat in ("Tern", "Auk", "Skua"):
        book.active.append([boat, 1200.4, 0.1234, 1.234, 1234567])
        for cell, code in zip(
            book.active[book.active.max_row][1:], ("#,##0", "0%", "General", "#,##0,"), strict=True
        ):
            cell.number_format = code
    book.save(tmp_path / "fares.xlsx")
    memorise.digest(tmp_path / "fares.xlsx", workers=1)
    answer = memorise.sql("SELECT SUM(Fare), SUM(Share), SUM(Weight), SUM(Worth) FROM fares")
    assert (answer["rows"], answer["warnings"]) == ([[3601.2, 37.02, 3.702, 3703.701]], [])


def test_doubted_and_struck_figures_are_flagged_and_not_summed(tmp_path):
    digested(tmp_path, {"till.csv": "Item,Cost\nRope,1.00\nTar,91.00[?]\nOar,~~145~~\nNail,2.00\n"})
    answer = memorise.sql("SELECT SUM(Cost) FROM till")
    struck, doubted = answer["warnings"]
    assert answer["rows"] == [[3]] and "~~145~~" in struck and "91.00[?]" in doubted
