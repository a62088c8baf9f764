"""The word tables of the thesis's classifiers."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Table 2, column A.
LISTED_TERMS = _words(
    """about abstract accepted accommodations author awards call calls cfp chair committee
    committees conference dates deadline editions events for full important info information
    informations international invited keynote local location notification organization organizers
    paper papers participants partners past posters presentation proceedings program projects
    registration research scientific scope slides speakers sponsors steering students submission
    submissions support technical tourism travel tutorial university venue visa workshops"""
)

# Experiments 12 and 13. The thesis does not print its list.
MENU_TERMS = frozenset(
    _words(
        """accepted accommodation call cfp committee committees contact dates home keynote keynotes
        organization organizers papers program programme registration schedule speakers sponsors
        submission submissions travel tutorials venue workshops"""
    )
)

# Experiment 14. The thesis names the first two.
PHRASES = ("call for papers", "important dates", "program committee", "paper submission")

# "about" and "for" are missing because they are listed terms.
STOP_WORDS = frozenset(
    _words(
        """a after all also am an and any are as at be been before being between both but by can
        could did do does during each from had has have he her here him his how i if in into is it
        its me more most my no nor not of on only or other our out over s she should so some such t
        than that the their them then there these they this those through to too under up us very
        was we were what when where which while who whom why with would you your
        ao aos com como da das de del do dos e el em en la las los na nas nos o os ou para pela
        pelo por que se um uma un una y
        au aux avec ce dans des du est et le les par pour sur une
        dem den der die ein eine für im ist mit und von zu
        nd rd st th"""
    )
)
