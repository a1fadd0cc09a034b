from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stages.common.text.dates import find_dates, find_days


@pytest.mark.parametrize(
    ("text", "written", "iso"),
    [
        ("due on the 8th of May, 2023 at noon", "8th of May, 2023", "2023-05-08"),
        ("since Sept. 9, 2023", "Sept. 9, 2023", "2023-09-09"),
        ("by 08-May-2023", "08-May-2023", "2023-05-08"),
        ("at 2023-05-10T12:00", "2023-05-10", "2023-05-10"),
        ("in June 2020", "June 2020", "2020-06"),
        ("in 1999.", "1999", "1999"),
        ("paid 03/04/21", "03/04/21", "2021-04-03"),
        ("paid 04/25/2021", "04/25/2021", "2021-04-25"),
        ("am 12.03.2020", "12.03.2020", "2020-03-12"),
        ("el 3 de mayo de 1808", "3 de mayo de 1808", "1808-05-03"),
        ("আজ ২৬শে মার্চ ১৯৭১", "২৬শে মার্চ ১৯৭১", "1971-03-26"),
        ("১৯৭১ সালের ১৬ ডিসেম্বর বিজয়", "১৯৭১ সালের ১৬ ডিসেম্বর", "1971-12-16"),
        ("于2020年5月3日开始", "2020年5月3日", "2020-05-03"),
        ("the 2010-11 season", "2010", "2010"),
        ("on 30 February 2023", "February 2023", "2023-02"),
    ],
)
def test_a_date_is_found_and_normalised(text, written, iso):
    assert [(text[start:end], found) for start, end, found in find_dates(text)] == [(written, iso)]


@pytest.mark.parametrize("text", ["$2000", "v4.2019", "1999.5", "12345", "2000%", "A2000", "1.2.3", "9999"])
def test_other_numbers_are_no_dates(text):
    assert find_dates(text) == []


def test_options():
    assert find_dates("in 1999", years=False) == []
    assert find_dates("03/04/2021", day_first=False)[0].iso == "2021-03-04"


def test_days_without_a_year():
    assert [day.iso for day in find_days("8 May? Or June 3rd, or 9 May 2020")] == ["--05-08", "--06-03"]


@given(st.dates(date(1000, 1, 1), date(2099, 12, 31)), st.sampled_from(["-", "/", "."]))
def test_every_day_reads_back(day, mark):
    for text in (day.isoformat().replace("-", mark), f"{day.day}{mark}{day.month}{mark}{day.year}"):
        assert [found.iso for found in find_dates(f"on {text} we met")] == [day.isoformat()]
