import json
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from venuecrawler.extract.dates import find_dates


def ranges(text, year=2019):
    return [f"{found.start} {found.end}" for found in find_dates(text, year)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sun 4 - Fri 9 November 2018", "2018-11-04 2018-11-09"),
        ("Oct 27 (Mon) to Oct 31 (Fri)", "2019-10-27 2019-10-31"),
        ("Monday, June 3rd through Wednesday, June 5th, 2019", "2019-06-03 2019-06-05"),
        ("from the 3rd to the 5th of June 2019", "2019-06-03 2019-06-05"),
        ("June 29 - 3 July", "2019-06-29 2019-07-03"),
        ("December 30 – January 2, 2020", "2019-12-30 2020-01-02"),
        ("30 Dec - 2 Jan", "2019-12-30 2020-01-02"),
        ("30 December 2019 - 2 January 2020", "2019-12-30 2020-01-02"),
        ("Sept. 20-23 '04", "2004-09-20 2004-09-23"),
        ("SC 10 November 13-19, 2010", "2010-11-13 2010-11-19"),
        ("May 5, 9:00-17:00", "2019-05-05 2019-05-05"),
        ("May 5, 9am", "2019-05-05 2019-05-05"),
        ("24, 25 e 26 de Outubro", "2019-10-24 2019-10-26"),
        ("de 30 de setembro a 1º de outubro de 2015", "2015-09-30 2015-10-01"),
        ("Del 16 al 18 de Enero del 2019", "2019-01-16 2019-01-18"),
        ("du 29 août au 1er septembre 2017", "2017-08-29 2017-09-01"),
        ("du lundi 3 au mercredi 5 février", "2019-02-03 2019-02-05"),
        ("vom 28. Februar bis 2. März 2018", "2018-02-28 2018-03-02"),
        ("7./8. Mai 2015", "2015-05-07 2015-05-08"),
        ("24.-26.10.2019", "2019-10-24 2019-10-26"),
        ("30.09.-02.10.2019", "2019-09-30 2019-10-02"),
        ("24 a 26/10/2019", "2019-10-24 2019-10-26"),
        ("10/24/2019 - 10/26/2019", "2019-10-24 2019-10-26"),
        ("2019-10-24 to 2019-10-26", "2019-10-24 2019-10-26"),
        ("2016年6月23-24日", "2016-06-23 2016-06-24"),
        ("2016年6月30日-7月2日", "2016-06-30 2016-07-02"),
        ("2018, June 3-5", "2018-06-03 2018-06-05"),
    ],
)
def test_spellings(text, expected):
    assert ranges(text) == [expected]


@pytest.mark.parametrize(
    "text", ["June 2019", "3 out of 4", "up to 20 may come", "February 30, 2019", "03/04/2019"]
)
def test_not_dates(text):
    assert ranges(text) == []


def test_a_date_with_no_year_needs_one_given():
    assert ranges("June 3-5 and July 9, 2011", None) == ["2011-07-09 2011-07-09"]


@given(st.dates(date(1970, 1, 1), date(2060, 1, 1)), st.integers(1, 20), st.booleans())
def test_any_range_reads_back(start, days, day_first):
    end = start + timedelta(days)
    form = "%d %B" if day_first else "%b %d"
    text = f"Held {start:{form}} – {end:{form}}, {end.year}, somewhere"
    assert ranges(text, None) == [f"{start} {end}"]


def test_quality_floor(shared):
    lines = (shared / "venues" / "dates.jsonl").read_text(encoding="utf-8").splitlines()
    right = [
        ranges(c["text"], c["year"]) == [f"{c['start']} {c['end']}"] for c in map(json.loads, lines)
    ]
    assert sum(right) / len(right) >= 0.995


@pytest.mark.parametrize(
    "text",
    [
        "3–5 июня 2024 года",
        "с 3 по 5 июня 2024 г.",
        "2024年6月3日—5日",
        "２０２４年６月３日（月）～５日（水）",
        "2024年6月3日（星期一）至6月5日（星期三）",
        "令和6年6月3日(月) 10:00 ～ 5日(水) 17:00",
        "民國113年6月3、4、5日",
        "2024/6/3(月)-6/5(水)",
        "會期 6/3 ~ 6/5",
        "2024년 6월 3일 월요일 ~ 6월 5일 수요일",
        "2024. 6. 3.(월) ~ 5.(수)",
        "2024.06.03-06.05",
        "03/06/2024 - 05/06/2024",
        "06/03/2024 - 06/05/2024",
        "03.–05.06.24",
        "Mo., 3. Juni – Mi., 5. Juni 2024",
        "De 3 (segunda-feira) a 5 (quarta-feira) de junho de 2024",
        "Jun 3, 2024, 9:00 AM → Jun 5, 2024, 6:00 PM",
        "3 June 2024\n\nEnd date\n\n5 June 2024",
        "3-5\n\nJune\n\n2024\n",
        "3-5 czerwca 2024",
    ],
)
def test_one_range_in_many_languages_and_layouts(text):
    assert [(str(d.start), str(d.end)) for d in find_dates(text, 2024)] == [
        ("2024-06-03", "2024-06-05")
    ]
