"""Signals that one page goes by a venue's names, and not by a namesake's or a guest's."""

import re
from collections.abc import Iterator

from venuecrawler.classify import wording
from venuecrawler.classify.names import EVENT, Names, acronym_keys, stems
from venuecrawler.classify.profile import Profile
from venuecrawler.classify.ranker.linear import Signals, share
from venuecrawler.classify.sites import host_of
from venuecrawler.names.acronyms import abbreviates
from venuecrawler.names.folding import fold, squeeze, words
from venuecrawler.names.titles import Comparison, Likeness, title_parts
from venuecrawler.names.vocabulary import REGIONS
from venuecrawler.names.years import YEAR

FEATURES = """
    acronym_read acronym_in_title acronym_opens_title acronym_is_title_part acronym_in_host
    acronym_in_address acronym_dated acronym_length acronym_is_all_we_know -acronym_read_differs
    -acronym_inside_another -acronym_missing -acronym_only_of_host -another_name_leads
    title_reworded title_length title_of_either_kind title_overlap title_in_head title_in_lead
    title_words title_is_all_we_know -title_differs -title_word_replaced -title_says_more
    -title_missing -region_differs -kind_differs -sponsor_differs -is_a_workshop
    -other_acronym_read both_agree -namesake -look_alike""".split()
#: Text of this length that lacks a title's words has had room for them.
READABLE_LENGTH = 1000
#: Acronyms of up to the first length have many namesakes, and those of the second hardly any.
SHORT_ACRONYM, LONG_ACRONYM = 2, 7
PLAIN = frozenset([EVENT, *stems("home homepage welcome main page index official site website")])
LONGEST_TITLE = 120
CLAUSE_BEFORE_BRACKET = re.compile(r"(?:.*(?:^|\bthe |[\n.:|]|\d\w*))([^()]*)\($", re.S)
WORD_BEFORE = re.compile(r"([a-z]+)\d?[-@]$")
WORD_AFTER = re.compile(r"(?:-|(?= [a-z]+ '?\d\d) )([a-z]+)")


def naming_signals(profile: Profile, names: Names) -> Signals:
    """Return what a page's own names say for and against its being this venue's."""
    acronym, title = _acronym(profile, names), _title(profile, names)
    has_acronym = max(acronym["acronym_read"], acronym["acronym_in_title"])
    has_another = max(acronym["-acronym_read_differs"], acronym["-another_name_leads"])
    return {
        **acronym,
        **title,
        "acronym_is_all_we_know": has_acronym * (not names.spelt_out),
        "title_is_all_we_know": title["title_reworded"] * (not names.acronyms),
        "both_agree": has_acronym * max(title["title_overlap"], title["title_in_lead"]),
        "-namesake": has_acronym * max(title["-title_differs"], title["-title_word_replaced"]),
        "-look_alike": has_another * (1 - title["title_reworded"]),
    }


def names_both(profile: Profile, ours: Names, theirs: Names) -> bool:
    """Whether a page's title gives two venues' acronyms, as that of a joint event does."""
    is_theirs = theirs.has_acronym(ours.without_acronyms(profile.title))
    return is_theirs and _stands_alone(profile.title, ours)


def _acronym(profile: Profile, names: Names) -> Signals:
    read = profile.reading.acronym or ""
    is_read = not names.keys.isdisjoint(acronym_keys(read))
    in_title = _stands_alone(profile.title, names)
    is_part = any(
        names.has_acronym(part) and PLAIN.issuperset(stems(names.without_acronyms(part)))
        for part in profile.title_parts
    )
    length = max((end - start for start, end in names.find_acronyms(profile.head)), default=0)
    # The reader takes a word of "Blue Days 2019" for an acronym.
    is_of_title = squeeze(read) in words(" ".join(names.titles + names.acronyms))
    differs = bool(read and names.keys) and not (is_read or is_of_title)
    # It also takes a host's acronym where a workshop has none, and that one heads no title.
    is_claimed = profile.title.startswith(fold(read)) or abbreviates(
        read, profile.reading.title or ""
    )
    in_lead = names.has_acronym(profile.lead)
    in_body = in_lead or names.has_acronym(profile.body)
    return {
        "acronym_read": is_read,
        "acronym_in_title": in_title,
        "acronym_is_title_part": is_part,
        "acronym_opens_title": bool(first := stems(profile.title)[:1])
        and first
        == stems(
            " ".join(profile.title[start:end] for start, end in names.find_acronyms(profile.title))
        )[:1],
        "acronym_in_host": names.in_address(f"://{host_of(profile.page.url)}"),
        "acronym_in_address": names.in_address(profile.page.url),
        "acronym_dated": bool(names.dated(profile.head)),
        "acronym_length": (is_read or in_title)
        * share(length - SHORT_ACRONYM, LONG_ACRONYM - SHORT_ACRONYM),
        "-acronym_read_differs": differs and is_claimed,
        "-other_acronym_read": differs and not is_claimed,
        "-acronym_inside_another": (not is_read and names.has_acronym(fold(read)))
        or (names.has_acronym(profile.title) and not in_title),
        "-acronym_missing": bool(names.keys) and not in_body,
        "-acronym_only_of_host": in_body and not in_lead,
        "-another_name_leads": not is_part and _another_name_leads(profile, names),
    }


def _stands_alone(folded: str, names: Names) -> bool:
    """Whether a text has an acronym as a whole name: `XC` is not in `AI-XC` or `XC Asia 2019`."""
    for start, end in names.find_acronyms(folded):
        joined = WORD_BEFORE.search(folded, 0, start), WORD_AFTER.match(folded, end)
        if not any(
            word and not (PLAIN | names.words).issuperset(stems(word[1])) for word in joined
        ):
            return True
    return False


def _another_name_leads(profile: Profile, names: Names) -> bool:
    """Whether the page's title opens with another event, as `XW 2019 | XC 2019` does for XC."""
    for part in profile.title_parts:
        if YEAR.search(part) or names.dated(part) or EVENT in stems(part):
            opening = part[: next(iter(names.find_acronyms(part)), (len(part),))[0]]
            strange = set(stems(wording.SECTION.sub(" ", opening))) - PLAIN
            return bool(strange) and strange.isdisjoint(names.words)
    return False


def _title(profile: Profile, names: Names) -> Signals:
    reading = profile.reading
    read = fold(reading.title or "")
    spelt = list(_spelt_out(profile.lead, names))
    closest = names.compare([read, *spelt, *profile.head_parts])
    likeness = closest.likeness if closest else Likeness.DIFFERENT
    # The reader sometimes takes a slogan for the title, and that says nothing against a venue.
    is_a_name = title_parts(read).kinds or abbreviates(reading.acronym or "", read)
    own = (
        names.compare([read] * bool(is_a_name) + spelt) if likeness < Likeness.OTHER_KIND else None
    )
    in_lead, found = (
        names.coverage(profile.lead_stems),
        names.share_among(profile.text_stems.union(profile.lead_stems)),
    )
    readable = share(len(profile.text), READABLE_LENGTH)
    return {
        "title_reworded": likeness >= Likeness.REWORDED,
        "title_length": share(len(closest.shared) - 1, 4)
        if closest and likeness >= Likeness.OTHER_KIND
        else 0,
        "title_of_either_kind": likeness >= Likeness.OTHER_KIND,
        "title_overlap": closest.overlap if closest else 0,
        "title_in_head": names.coverage(profile.head_stems) ** 2,
        "title_in_lead": in_lead**2,
        "title_words": found**2,
        "-title_missing": bool(names.spelt_out) * (1 - found) * readable,
        "-kind_differs": likeness is Likeness.OTHER_KIND,
        "-is_a_workshop": "workshop" in title_parts(f"{profile.title} {read}").kinds
        and not any("workshop" in title_parts(title).kinds for title in names.titles)
        and likeness < Likeness.OTHER_KIND,
        "-sponsor_differs": _sponsor_differs(read, names),
        **_differences(own),
    }


def _spelt_out(folded: str, names: Names) -> Iterator[str]:
    """Yield the words before a bracketed acronym, where their initials spell it."""
    for start, end in names.find_acronyms(folded):
        before = folded.endswith("(", 0, start) and CLAUSE_BEFORE_BRACKET.match(
            folded[:start][-LONGEST_TITLE:]
        )
        if before and abbreviates(folded[start:end].upper(), before[1]):
            yield before[1]


def _differences(own: Comparison | None) -> Signals:
    """Return how the title that a page gives itself departs from the venue's."""
    lacks, adds = (own.only_first, own.only_second) if own else ((), ())
    return {
        "-title_differs": 1 - own.overlap if own else 0,
        "-title_word_replaced": bool(lacks and adds),
        "-title_says_more": len(adds) / len(adds + own.shared) if own and adds else 0,
        "-region_differs": any(word in REGIONS for word in lacks + adds),
    }


def _sponsor_differs(read: str, names: Names) -> bool:
    ours = {sponsor for title in names.titles for sponsor in title_parts(title).sponsors}
    theirs = title_parts(read).sponsors
    return bool(ours and theirs) and ours.isdisjoint(theirs)
