import pytest

from venuecrawler.gazetteer import same_town


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Wien", "Vienna", True),
        ("München", "MUNICH", True),
        ("Zebrafjord", "zebrafjord", True),
        ("Lyon", "Toulouse", False),
        ("Zebrafjord", "Horsefjord", False),
    ],
)
def test_same_town(one, other, same):
    assert same_town(one, other) is same
