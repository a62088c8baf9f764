import re
from dataclasses import fields
from pathlib import Path

import pytest
from scrapy.settings import Settings

from icnde.errors import InputError
from venuecrawler.classify.thesis.options import ThesisOptions


def test_reads_text_and_values_from_scrapy_settings():
    settings = {
        "THESIS_CLASSIFIER": " Both",
        "THESIS_WEIGHTS": "2, 1,1,1,0.5,0",
        "THESIS_GENRE_STEMMED": False,
        "THESIS_REQUIRE_YEAR_AND_NAME": "0",
        "THESIS_CHARACTERS": "500",
        "THESIS_EC2_MARGIN": 2,
    }
    assert ThesisOptions.from_settings(Settings(settings)) == ThesisOptions(
        classifier="both",
        weights=(2, 1, 1, 1, 0.5, 0),
        genre_stemmed=False,
        require_year_and_name=False,
        characters=500,
        ec2_margin=2,
    )
    assert ThesisOptions.from_settings({"THESIS_WEIGHTS": [1] * 6}).weights == (1,) * 6
    assert ThesisOptions.from_settings({}) == ThesisOptions()


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("THESIS_IHF", "on", "one of none, filter, bonus"),
        ("THESIS_WEIGHTS", "1,2", "six numbers"),
        ("THESIS_WEIGHTS", "0,0,0,0,0,0", "not all 0"),
        ("THESIS_EC2_MARGIN", "nan", "a number"),
        ("THESIS_CHARACTERS", "-5", "0 or more"),
        ("THESIS_MENU_TERMS", "2.5", "a whole number"),
        ("THESIS_GENRE_STEMMED", "maybe", "1 or 0"),
        ("THESIS_CLASIFIER", "both", "is not a setting"),
    ],
)
def test_a_bad_setting_is_named(name, value, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        ThesisOptions.from_settings({name: value})


def test_the_manual_gives_every_default():
    manual = (Path(__file__).parents[3] / "docs/thesis-strategy.md").read_text(encoding="utf-8")
    documented = dict(re.findall(r"^\| `(THESIS_\w+)` \| `(.+?)` \|", manual, re.MULTILINE))
    assert len(documented) == len(fields(ThesisOptions))
    assert ThesisOptions.from_settings(documented) == ThesisOptions()
