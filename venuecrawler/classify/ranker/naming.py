"""Signals that one page goes by a venue's names, and not by a namesake's or a guest's."""

import re
from collections.abc import Iterator

from venuecrawler.classify import wording
from venuecrawler.classify.names import EVENT, Names, acronym_keys, stems
from venuecrawler.classify.profile import Profile
from venuecrawler.classify.ranker.linear import Signals, share
from venuecrawler.names.acronyms import abbreviates
from venuecrawler.names.folding import fold, squeeze, words
from venuecrawler.names.titles import Likeness, title_parts
from venuecrawler.names.vocabulary import REGIONS

FEATURES = """
    acronym_opens_title acronym_is_title_part acronym_in_address acronym_length
    acronym_is_all_we_know -acronym_read_differs -other_acronym_read -acronym_inside_another
    -acronym_missing -named_as_host -side_event
    title_reworded title_length title_is_its_name title_is_all_we_know -title_differs
    -title_word_replaced -title_missing -kind_differs -sponsor_differs -region_differs
    -namesake""".split()
#: Text of this length that lacks a title's words has had room for them.
READABLE_LENGTH = 1000
#: Acronyms of up to the first length have many namesakes, and those of the second hardly any.
SHORT_ACRONYM, LONG_ACRONYM = 2, 7
PLAIN = frozenset([EVENT, *stems("home homepage welcome main page index official site website")])
#: A title of so many subject words is hardly another venue's too.
LONG_TITLE = 5
LONGEST_TITLE = 120
AT = re.compile(r"\b(?:at|for|with|during|no|na|en|auf der)(?: the| ieee| acm)* $")
CLAUSE_BEFORE_BRACKET = re.compile(r"(?:.*(?:^|\bthe |[\n.:|]|\d\w*))([^()]*)\($", re.S)
WORD_BEFORE = re.compile(r"([a-z]+)\d?[-@]$")
WORD_AFTER = re.compile(r"(?:-|(?= [a-z]+ '?\d\d) )([a-z]+)")


def naming_signals(profile: Profile, names: Names) -> Signals:
    """Return what a page's own names say for and against its being this venue's."""
    acronym, title = _acronym(profile, names), _title(profile, names)
    is_read = _is_read(profile, names)
    has_acronym = is_read or _stands_alone(profile.title, names)
    length = max((end - start for start, end in names.find_acronyms(profile.head)), default=0)
    rarity = share(length - SHORT_ACRONYM, LONG_ACRONYM - SHORT_ACRONYM)
    is_its_acronym = is_read or acronym["acronym_is_title_part"]
    difference = max(title["-title_differs"], title["-title_word_replaced"])
    title["title_is_its_name"] *= not acronym["-acronym_read_differs"]
    return {
        **acronym,
        **title,
        "acronym_length": has_acronym * rarity,
        "acronym_is_all_we_know": is_its_acronym and not names.spelt_out,
        "title_is_all_we_know": title["title_reworded"] and not names.acronyms,
        "-namesake": has_acronym * (1 - rarity) * difference,
        "-named_as_host": any(_names_as_host(part, names) for part in profile.title_parts),
        "-side_event": any(_names_side_event(part, names) for part in profile.title_parts),
    }


def names_both(profile: Profile, ours: Names, theirs: Names) -> bool:
    """Whether a page's title gives two venues' acronyms, as that of a joint event does."""
    is_theirs = theirs.has_acronym(ours.without_acronyms(profile.title))
    return is_theirs and _stands_alone(profile.title, ours)


def _acronym(profile: Profile, names: Names) -> Signals:
    reading, title, url = profile.reading, profile.title, profile.page.url
    read, is_read = reading.acronym or "", _is_read(profile, names)
    # The reader takes a word of "Blue Days 2019" for an acronym.
    is_of_title = squeeze(read) in words(" ".join(names.titles + names.acronyms))
    is_lengthened = any(start == 0 for start, _ in names.find_acronyms(fold(read)))
    differs = bool(read and names.keys) and not (is_read or is_of_title or is_lengthened)
    # It also takes a host's acronym where a workshop has none, and that one heads no title.
    is_claimed = title.startswith(fold(read)) or abbreviates(read, reading.title or "")
    first = next(iter(names.find_acronyms(title)), None)
    return {
        "acronym_opens_title": first is not None
        and (PLAIN - {EVENT}).issuperset(stems(title[: first[0]])),
        "acronym_is_title_part": any(
            names.has_acronym(part) and PLAIN.issuperset(stems(names.without_acronyms(part)))
            for part in profile.title_parts
        ),
        "acronym_in_address": names.in_address(url),
        "-acronym_read_differs": differs and is_claimed,
        "-other_acronym_read": differs and not is_claimed,
        "-acronym_inside_another": (not is_read and names.has_acronym(fold(read)))
        or (first is not None and not _stands_alone(title, names)),
        "-acronym_missing": bool(names.keys) and not names.has_acronym(profile.body),
    }


def _is_read(profile: Profile, names: Names) -> bool:
    return not names.keys.isdisjoint(acronym_keys(profile.reading.acronym or ""))


def _strange_words(folded: str, names: Names) -> set[str]:
    return set(stems(names.without_acronyms(folded))) - PLAIN - names.words


def _stands_alone(folded: str, names: Names) -> bool:
    """Whether a text has an acronym as a whole name: `XC` is not in `AI-XC` or `XC Asia 2019`."""
    for start, end in names.find_acronyms(folded):
        joined = WORD_BEFORE.search(folded, 0, start), WORD_AFTER.match(folded, end)
        if not any(word and _strange_words(word[1], names) for word in joined):
            return True
    return False


def _names_as_host(part: str, names: Names) -> bool:
    """Whether a part of a page's title reads like `Something Else at XC 2019`."""
    before = (part[:start] for start, _ in names.find_acronyms(part))
    return any(AT.search(text) and _strange_words(text, names) for text in before)


def _names_side_event(part: str, names: Names) -> bool:
    """Whether a part of a page's title names a workshop, a tutorial or the like on other words."""
    own = fold(" ".join(names.titles))
    is_side = any(word not in own for word in wording.SIDE_EVENT.findall(part))
    return is_side and bool(_strange_words(part, names))


def _title(profile: Profile, names: Names) -> Signals:
    reading = profile.reading
    read, spelt = fold(reading.title or ""), list(_spelt_out(profile.lead, names))
    if _is_read(profile, names):
        read = read.replace(fold(reading.acronym or ""), " ")  # the other half of a joint name
    closest = names.compare([read, *spelt, *profile.head_parts])
    likeness = closest.likeness if closest else Likeness.DIFFERENT
    same_words = len(closest.shared) if closest and likeness >= Likeness.OTHER_KIND else 0
    heading = names.compare([read, *profile.title_parts[:1]])
    # The reader sometimes takes a slogan for the title, and that says nothing against a venue.
    if title_parts(read).kinds or abbreviates(reading.acronym or "", read):
        spelt.append(read)
    other = None if same_words else names.compare(spelt)
    found = 1 if same_words else names.share_among(profile.text_stems.union(profile.lead_stems))
    return {
        "title_reworded": likeness >= Likeness.REWORDED,
        "title_length": share(same_words - 1, LONG_TITLE - 1),
        "title_is_its_name": bool(
            heading and heading.likeness >= Likeness.REWORDED and same_words > 1
        ),
        "-region_differs": bool(other and REGIONS.keys() & {*other.only_first, *other.only_second}),
        "-title_differs": 1 - other.overlap if other else 0,
        "-title_word_replaced": bool(other and other.only_first and other.only_second),
        "-title_missing": bool(names.spelt_out)
        * (1 - found)
        * share(len(profile.text), READABLE_LENGTH),
        "-kind_differs": likeness is Likeness.OTHER_KIND,
        "-sponsor_differs": _sponsor_differs(read, names),
    }


def _spelt_out(folded: str, names: Names) -> Iterator[str]:
    """Yield the words before a bracketed acronym, where their initials spell it."""
    for start, end in names.find_acronyms(folded):
        before = folded.endswith("(", 0, start) and CLAUSE_BEFORE_BRACKET.match(
            folded[:start][-LONGEST_TITLE:]
        )
        if before and abbreviates(folded[start:end].upper(), before[1]):
            yield before[1]


def _sponsor_differs(read: str, names: Names) -> bool:
    ours = {sponsor for title in names.titles for sponsor in title_parts(title).sponsors}
    theirs = title_parts(read).sponsors
    return bool(ours and theirs) and ours.isdisjoint(theirs)
