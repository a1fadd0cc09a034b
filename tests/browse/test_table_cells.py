"""How a table's rows are gathered and its cells typed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memorise.browse.tables.columns import type_columns
from memorise.browse.tables.grids import grids_of
from memorise.browse.tables.totals import LIKELY, SURE, find_totals
from memorise.browse.tables.typed import TypedTable
from stages.common.document import Block, Span
from stages.common.rulebook import Rules

RULES = Rules()


def column(*cells):
    return type_columns([cells], RULES)[0]


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (
            1200,
            [
                "$1,200",
                "$ 1,200",
                "1 200",
                "1'200",
                "১,২০০",
                "1.2 thousand",
                "1200 kg",
                "Rs.1200",
                "1.2E3",
                "$1.2k",
            ],
        ),
        (1200.5, ["1.200,50", "1,200.50", "1 200,5 €", "EUR 1200,5", "１２００．５"]),
        (
            -300,
            ["(300)", "−300", "–300", "300-", "$(300)", "($300)", "-$300", "$ (300 )", "(300)%", "(300%)"],
        ),
        (1234567, ["12,34,567", "1.234.567"]),
        (250, ["250^1", "250*", "250[a]", "~~145~~ 250", "250[?]", "250%", "250.", "+250"]),
        (None, ["", "—", "$ -", "n/a", "~~145~~", "10^6", "3-4", "1,2,3", "12 Main St", "(5", "1e999"]),
    ],
)
def test_numbers_as_people_write_them(value, spellings):
    assert {text: column("1", "2", text).values[2] for text in spellings} == dict.fromkeys(spellings, value)


@given(st.lists(st.integers(-(10**12), 10**12), min_size=1), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_amount_is_read_back_in_any_convention(cents, signs):
    written = [f"{each / 100:,.2f}".translate(str.maketrans(",.", signs)) for each in cents]
    assert column(*written).values == [each / 100 for each in cents]


@given(st.lists(st.text("0123456789.,-()$%/: eE^~Tমে১²"), min_size=1))
def test_no_cell_of_a_typed_column_is_dropped_in_silence(cells):
    typed = column(*cells)
    for cell, value in zip(cells, typed.values, strict=True):
        assert value is not None or cell in typed.untyped or not any(map(str.isdigit, cell))


def test_an_ambiguous_cell_follows_its_column_or_is_reported():
    assert column("1.200", "3,5").values == [1200, 3.5]
    assert not column("1.200", "3,5").guessed
    assert column("1.5", "2.25", "12,34").contrary == {"12,34"}
    assert column("1.200", "7").guessed == {"1.200"}
    assert type_columns([["1.200"], ["3,5"]], RULES)[0].values == [1200]
    assert column("03/04/2021", "04/25/2021").values == ["2021-03-04", "2021-04-25"]
    assert column("03/04/2021").guessed == {"03/04/2021"}


def test_dates_and_what_only_looks_like_a_figure():
    dates = column(
        "8 May 2023", "08-May-23", "Mon, May 8, 2023", "08.05.2023", "25/5/2023 2:30 PM", "2023-05"
    )
    assert dates.values == ["2023-05-08"] * 4 + ["2023-05-25 14:30", "2023-05"]
    for cells in (["00420", "10115"], ["4000123412341234"], ["2009-10", "2010-11", "2012-13"]):
        assert column(*cells).values == cells


def test_units_are_mixed_only_if_they_differ():
    assert (column("$5", "6", "7 USD").unit, column("$5", "6").units) == ("$", {})
    assert column("5 kg", "6 lb").units and column("5%", "600").units


@pytest.mark.parametrize(
    ("table", "totals"),
    [
        ("a 1|b 2|East total 3|c 4|d 5|Subtotal 9|Grand total 12", {2: SURE, 5: SURE, 6: SURE}),
        ("Total 60|a 10|b 20|c 30", {0: SURE}),
        ("a 10|Total Recall 261|b 20", {1: LIKELY}),
        ("a 10|b 20|c 30|World 60", {3: LIKELY}),
        ("a 10|b 20| 30|c 7|d 1", {2: LIKELY}),
        ("a 1|b 2|c 3|Totality 9", {}),
    ],
)
def test_rows_of_totals(table, totals):
    cells = zip(*(row.rsplit(" ", 1) for row in table.split("|")), strict=True)
    assert find_totals(type_columns(list(cells), RULES), RULES) == totals


def test_a_table_runs_over_pages_until_something_else_begins():
    def row(page, text, header=False):
        return Block(
            "row", cells=[[Span(cell)] for cell in text.split()], table=page, page=page, header=header
        )

    blocks = [
        *(row(1, "Boat Fare", True), row(1, "Tern 1"), Block(spans=[Span("- 1 -")], page=1)),
        *(row(2, "Boat Fare", True), row(2, "Auk 2"), row(3, "Skua 3")),
        *(Block(spans=[Span("Winter fares")], page=4), row(4, "Boat Fare", True), row(4, "Tern 9")),
    ]
    summer, winter = grids_of(blocks, RULES)
    assert [block.page for block in summer.body()] == [1, 2, 3]
    assert winter.caption == "Winter fares"


def printed(text):
    """The tables of rows that are parted by ";". A header starts with "#"."""
    rows = [
        Block(
            "row",
            cells=[[Span(cell)] for cell in row.lstrip("#").split(",")],
            table=1,
            page=1,
            header=row[0] == "#",
        )
        for row in text.split(";")
    ]
    return [TypedTable(grid, RULES).facts() for grid in grids_of(rows, RULES)]


def test_a_header_within_a_table_is_never_a_row():
    assert [table.rows for table in printed("#Boat,2023;Tern,1;#Boat,2023;Auk,2;#Port,2024;Oban,3")] == [2, 1]


def test_a_list_in_panels_is_one_list_without_its_total():
    (table,) = printed("#Port,Boats,Port,Boats;A,1,E,5;B,2,F,6;C,3,Total boats,21;D,4,Crew,900")
    assert (len(table.columns), table.rows, table.left_out) == (2, 7, 1)
    assert "below the total, and still counted: 'Crew'" in table.warnings[0]
    (matches,) = printed("#Team,Goals,Team,Goals;A,1,B,5;C,2,D,7")
    assert len(matches.columns) == 4
