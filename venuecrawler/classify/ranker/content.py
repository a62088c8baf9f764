"""Signals that a page's text is an edition's own, and no wall, spam or empty topic."""

from venuecrawler.classify import wording
from venuecrawler.classify.names import EVENT, Names
from venuecrawler.classify.profile import Profile
from venuecrawler.classify.ranker.linear import Signals, share

FEATURES = """
    dates_read place_read name_in_text year_in_text event_words is_blank
    -spam_words -wall_words -only_menu -off_subject -later_years""".split()
#: A notice that hides a page, and the least that a page says beyond its menu, in characters.
LONGEST_WALL, SHORTEST_PROSE = 2000, 200
LONG_TEXT = 3000


def content_signals(profile: Profile, year: int, names: Names) -> Signals:
    """Return what a page's text says for and against its being about an event of this year."""
    page, text, reading = profile.page, profile.text, profile.reading
    has_dates = (reading.start_date or "").startswith(str(year))
    mentions = sum(1 for _ in names.find_acronyms(text))
    is_titled = names.share_among(profile.text_stems) == 1
    event_words = len(set(wording.SECTION.findall(text[:LONG_TEXT]))) + (
        EVENT in profile.text_stems
    )
    prose = len(page.text) - sum(len(link.text) + 1 for link in page.links)
    prose -= sum(map(len, page.headings))
    # Scripts build it, or it is a picture, so there is no text to go by.
    wall_words = len(wording.WALL.findall(text)) if len(text) < LONGEST_WALL else 0
    is_blank = (page.is_shell or not text) and not wall_words
    later = sum(other > year + 1 for other in profile.years)
    return {
        "dates_read": has_dates,
        "place_read": bool(reading.city or reading.online),
        "name_in_text": share(mentions + is_titled, 4),
        "year_in_text": share(text.count(str(year)), 4),
        "event_words": share(event_words, 8),
        "is_blank": is_blank,
        "-spam_words": share(len(set(wording.SPAM.findall(profile.body))) - 1, 3),
        "-wall_words": not has_dates and share(wall_words, 2),
        "-only_menu": not (has_dates or is_blank)
        and len(text) < LONGEST_WALL
        and 1 - share(prose, SHORTEST_PROSE),
        "-off_subject": not (has_dates or is_blank or is_titled or mentions > 1),
        "-later_years": not has_dates and later / max(len(profile.years), 1),
    }
