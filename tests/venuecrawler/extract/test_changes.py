"""Cancelled, postponed and moved editions."""

import pytest

from venuecrawler.extract.edition import read_edition
from venuecrawler.page import parse_page

PLANNED = ("2020-05-04", "2020-05-06", "Graz")


def read(notice):
    html = f"""<title>QZ 2020</title><h1>7th Symposium on Quiet Zebras (QZ 2020)</h1>
    <p>4-6 May 2020, Graz, Austria<p>{notice}<p>We welcome work on stripes and herds."""
    return read_edition(parse_page(html, "https://example.org/"), 2020, None)


def held(edition):
    return edition.start_date, edition.end_date, edition.city


@pytest.mark.parametrize(
    "notice",
    [
        "QZ 2020 has been cancelled",
        "CANCELED",
        "Due to COVID-19 and the limits on travel, the symposium is cancelled.",
        "It is with great regret that we have decided to cancel QZ 2020.",
        "We regret to announce the cancellation of this year's event.",
        "The 2020 edition will not take place. See you at QZ 2021 in Oslo, Norway!",
        "QZ 2020 is cancelled, and will resume next year in Paris as QZ 2021.",
        "QZ 2020 has been called off; accepted papers will still be published online.",
        "For the safety of speakers and attendees we have cancelled QZ 2020.",
        "QZ 2020 will not be held this year.",
        "Unfortunately we had to cancel.",
        "There will be no QZ in 2020.",
        "After consulting the authors of accepted papers we decided that QZ 2020 is cancelled.",
        "QZ'20 and its workshops have been cancelled.",
        "QZ 2020, originally planned for 4-6 May in Graz, has been cancelled.",
        "Die Tagung wurde leider abgesagt.",
        "O evento foi cancelado.",
        "L'édition 2020 est annulée.",
        "Конференция отменена.",
        "本次会议因疫情取消。",
        "本シンポジウムは中止となりました。",
        "학술대회가 취소되었습니다.",
    ],
)
def test_a_cancelled_edition_keeps_what_was_planned(notice):
    edition = read(notice)
    assert (edition.cancelled, edition.ordinal, held(edition)) == (True, 7, PLANNED)
    assert edition.evidence["cancelled"]


@pytest.mark.parametrize(
    "notice",
    [
        "The tutorial on stripes has been cancelled.",
        "The Workshop on Loud Horses is cancelled.",
        "The doctoral symposium has been cancelled.",
        "The summer school of QZ 2020 was cancelled.",
        "We have no plans to cancel QZ 2020.",
        "QZ 2020 will go ahead as planned, although ICH has been cancelled.",
        "The PC meeting will be held online.",
        "QZ 2019 was cancelled.",
        "ICH 2020 has been cancelled.",
        "If the symposium is cancelled, fees will be refunded.",
        "Registrations cancelled after 1 April are not refunded.",
        "The organisers reserve the right to cancel the event.",
        "QZ 2020 is not cancelled!",
        "QZ 2020 has not been cancelled or postponed.",
        "Last year's symposium was cancelled.",
        "We study noise cancelling headphones and the cancellation of echoes.",
        "<h2>Keynotes</h2><p>Ada Stripe (cancelled)",
        "The submission deadline for QZ 2020 has been postponed to March 15, 2020.",
        "Notification: March 1 (postponed to March 9, 2020)",
        "<table><tr><td>Paper submission<td>postponed to March 15, 2020</table>",
        "The banquet has moved to Vienna.",
        "QZ 2021 has been postponed to 3-5 June 2021.",
        "Ada Stripe has moved to Oslo.",
        "投稿截止日期延期至2020年3月15日。",
        "懇親会は中止となりました。",
    ],
)
def test_a_notice_about_something_else_changes_nothing(notice):
    edition = read(notice)
    assert (edition.cancelled, edition.postponed, held(edition)) == (False, False, PLANNED)


@pytest.mark.parametrize(
    ("notice", "start", "end"),
    [
        ("Update: postponed to August 26, 2020", "2020-08-26", "2020-08-26"),
        ("postponed to 3-5 May 2021", "2021-05-03", "2021-05-05"),
        ("QZ 2020 has been rescheduled from 4-6 May to 7-9 October.", "2020-10-07", "2020-10-09"),
        ("We have decided to postpone the symposium until 7-9 Oct.", "2020-10-07", "2020-10-09"),
        ("The symposium has been moved to October 7-9, 2020.", "2020-10-07", "2020-10-09"),
        ("QZ 2020 is postponed. The new dates are 7-9 October 2020.", "2020-10-07", "2020-10-09"),
        ("QZ is postponed. It will now take place on 7-9 June 2021.", "2021-06-07", "2021-06-09"),
        ("NEW DATES: 7-9 October 2020", "2020-10-07", "2020-10-09"),
        ("Postponed to 1 July 2020.<p>Postponed again to 2 Nov 2020.", "2020-11-02", "2020-11-02"),
        ("O evento foi adiado para 7 a 9 de outubro de 2020.", "2020-10-07", "2020-10-09"),
        ("Die Tagung wird auf den 7.-9. Oktober 2020 verschoben.", "2020-10-07", "2020-10-09"),
        ("Le colloque est reporté au 7-9 octobre 2020.", "2020-10-07", "2020-10-09"),
        ("Конференция перенесена на 7–9 октября 2020 г.", "2020-10-07", "2020-10-09"),
        ("原定于2020年5月4-6日的会议延期至2020年10月7-9日举行。", "2020-10-07", "2020-10-09"),
        ("本大会は2020年10月7日(水)～9日(金)に延期します。", "2020-10-07", "2020-10-09"),
        ("학술대회가 2020년 10월 7일 ~ 9일로 연기되었습니다.", "2020-10-07", "2020-10-09"),
        ("QZ 2020 is postponed until further notice.", None, None),
        ("QZ 2020 has been postponed to 2021.", None, None),
        ("The symposium is postponed to September.", None, None),
        ("QZ 2020 has been postponed.", None, None),
    ],
)
def test_a_postponed_edition_has_its_new_dates_or_none(notice, start, end):
    edition = read(notice)
    assert (edition.year, edition.postponed, edition.cancelled) == (2020, True, False)
    assert held(edition) == (start, end, "Graz")
    assert edition.flags == []


@pytest.mark.parametrize(
    "notice",
    [
        "QZ 2020 has been moved to Lisbon, Portugal.",
        "The symposium was relocated from Graz to Lisbon.",
        "The symposium will now be held in Lisbon instead of Graz.",
        "New location: Lisbon, Portugal",
        "We have decided to move the symposium to Lisbon.",
    ],
)
def test_a_moved_edition_has_its_new_place(notice):
    edition = read(notice)
    assert (*held(edition), edition.country) == (*PLANNED[:2], "Lisbon", "PT")


@pytest.mark.parametrize(
    "notice",
    [
        "The physical meeting is cancelled, and QZ 2020 will be held online.",
        "QZ 2020 will not take place in Graz. We have moved to a fully virtual format.",
    ],
)
def test_an_edition_that_went_online_is_not_cancelled(notice):
    edition = read(notice)
    assert (edition.online, edition.cancelled, edition.city) == (True, False, None)


@pytest.mark.parametrize(
    ("rest", "start"),
    [("Cancelled", "2020-05-04"), ("7-9 October<p>QZ is postponed.", "2020-10-07")],
)
def test_plans_that_are_struck_out(rest, start):
    html = f"<h1>QZ 2020</h1><p><s>4-6 May 2020</s> {rest}"
    assert read_edition(parse_page(html, "https://example.org/"), 2020, None).start_date == start
