import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stages.convert.office.sheets.number_format import formatter

CASES = [
    ("General", 0.1 + 0.2, "0.3"),
    ("General", 123456789012345, "123456789012345"),
    ("General", 1234567890.12, "1234567890.12"),
    ("00000", 420, "00420"),
    ("0.00", 2.675, "2.68"),
    ("0", -0.2, "0"),
    ("#,##0.00", -1234567.891, "-1,234,567.89"),
    ("#,###", 0, ""),
    ("#.##", 0.5, ".5"),
    ("0.0%", 0.1234, "12.3%"),
    ('#,##0.0,," m"', 12345678, "12.3 m"),
    ("[$€-407] #,##0.00", 5, "€ 5.00"),
    ('"$"#,##0_);[Red]\\("$"#,##0\\)', -1500, "($1,500)"),
    ('_(* #,##0_);_(* \\(#,##0\\);_(* "-"??_);_(@_)', 0, "-"),
    ("(000) 000-0000", 2025550123, "(202) 555-0123"),
    ("[<=9999999]###-####;(###) ###-####", 5550123, "555-0123"),
    ("[>=10000000]##\\,##\\,##\\,##0;[>=100000]##\\,##\\,##0;##,##0", 1234567, "12,34,567"),
    ("0.00E+00", 99999, "1.00E+05"),
    ("##0.0E+0", 0.01234, "12.3E-3"),
    ("# ?/?", 2.5, "2 1/2"),
    ("# ?/8", 0.26, "2/8"),
    ('General" kg"', 7.5, "7.5 kg"),
    ("@", 12, "12"),
    ("d mmmm yyyy", 45352, "1 March 2024"),
    ("[$-409]ddd, mm/dd/yy;@", 45352, "Fri, 03/01/24"),
    ("yyyy-mm-dd", 1, "1900-01-01"),
    ("h:mm AM/PM", 0.75, "6:00 PM"),
    ("mm:ss.0", 61.5 / 86400, "01:01.5"),
    ("[h]:mm", 1.5, "36:00"),
    ('yyyy"年"m"月"', 45352, "2024年3月"),
    ("yyyy", 1e12, "1000000000000"),
    ("yyyy-mm-dd", -5, "1899-12-25"),
]


@pytest.mark.parametrize(("code", "value", "shown"), CASES)
def test_shows_what_a_person_sees(code, value, shown):
    assert formatter(code)(float(value)) == shown


def test_the_1904_date_system():
    assert formatter("yyyy-mm-dd", from_1904=True)(0) == "1904-01-01"


@settings(max_examples=400)
@given(st.text('0#?.,%/ ;"\\_*[]<=$-Ee+ymdhs@19', max_size=12), st.floats())
def test_any_code_shows_any_number(code, value):
    assert isinstance(formatter(code)(value), str)
