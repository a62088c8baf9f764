"""The names of the matcher's features. `marks.py` and `features.py` work them out."""

from venuecrawler.weights import Model

#: A feature's weight is the sum of two: one for how the venue is named, one for what is given.
CASES = ("title", "acronym and title", "acronym", "periodical")
SETTINGS = ("paper", "article", "reference", "plain name")


def _names(text: str) -> tuple[str, ...]:
    return tuple(" ".join(name.split()) for name in text.split(";"))


#: Features that can only speak for a name.
FOR = _names(
    """letter for letter; word by word;
    as listed, beside its acronym; weight of shared words; every word shared;
    every word and the kind; the same sponsor; the same interest group; the same kind of venue;
    nothing but the acronym; acronym in capitals; acronym with a year; acronym stands alone;
    length of acronym; best of namesakes; graded A; top grade"""
)
#: Features that can only speak against it.
AGAINST = _names(
    """a title of one word; a title of two words; not its first title; a former name;
    a title less its note; a title less its subtitle;
    singular for plural; abbreviated words;
    mistyped words; words in another form; words out of order; translated;
    a word lacking; words lacking only at the end; weight lacking; share lacking;
    share lacking after a cut; region lacking;
    a word added; share added; a word replaced; share replaced; another region;
    a workshop with more words; weight after a comma; rare words elsewhere; another name;
    weight in an earlier name; weight in a later name; weight in an earlier clause;
    weight in a later clause;
    another acronym; another listed acronym; another acronym opens a plain name; an organiser;
    another acronym with a year;
    a partner's acronym;
    an acronym where the list has none; another interest group; another listed interest group;
    a word follows the acronym; acronym is a common word; acronym of two letters;
    acronym is a sponsor; other words spell the acronym; one half of a joint acronym;
    as listed, beside an acronym; as listed, beside another acronym;
    as listed, beside a listed acronym; lesser of namesakes; another ISSN;
    another sponsor; sponsor added; sponsor lacking; international added; international lacking;
    one of its sponsors lacking; joint differs;
    kind added; kind lacking; another word for the kind; no kind stated;
    workshop for a conference; conference for a workshop; a book;
    a periodical for a meeting; an article for a meeting; proceedings as an article;
    a meeting for a periodical; a paper for a periodical"""
)
FEATURES = ("any name", "a meeting", "its initials", *FOR, *AGAINST)
MODEL = Model("matcher", FEATURES)
