"""The code, the list of clues and the weights agree; and weights can be fitted and used."""

import json
import re
from pathlib import Path

import pytest

from tests.venuecrawler.training.test_train_command import write_corpus
from venuecrawler import extract
from venuecrawler.cli import main
from venuecrawler.extract.choice import MODEL, load_weights
from venuecrawler.extract.edition import read_claims, read_edition
from venuecrawler.page import parse_page

SOURCES = [*Path(extract.__file__).parent.glob("fields/*.py")]
LISTED = {feature.partition("/")[2] for feature in MODEL.features}


def test_each_clue_that_the_code_gives_is_listed():
    source = "".join(file.read_text(encoding="utf-8") for file in SOURCES)
    given = set(re.findall(r'(?:yield |clues\.append\()f?"([^":]+)(?!\w*",)[":]', source))
    assert len(given) > 40
    assert given - LISTED == set()


def test_a_clue_that_is_not_listed_is_not_passed_over_in_silence():
    with pytest.warns(UserWarning, match="clues.toml"):
        load_weights()["dates"]["a reworded clue"]


def test_rival_readings_are_claimed_with_their_probabilities():
    html = "<h1>QZ 2019</h1><p>Graz, Austria<h1>QZ 2019</h1><p>Oslo, Norway"
    claims = read_claims(parse_page(html, "https://qz.example/"), 2019, None)
    cities = {claim.value: claim.probability for claim in claims if claim.field == "city"}
    assert cities.keys() == {"Graz", "Oslo"}
    assert 1 > sum(cities.values()) > max(cities.values())
    assert {claim.source for claim in claims} == {"https://qz.example/"}


def test_the_reader_learns_what_a_users_labels_say(tmp_path, capsys):
    file = write_corpus(tmp_path) / "editions.jsonl"
    lines = [json.loads(line) for line in file.read_text().splitlines()]
    file.write_text("".join(json.dumps(x | {"title": "Another"}) + "\n" for x in lines))
    command = ["train", str(tmp_path), "--only", "reader", "-o", str(model := tmp_path / "model")]
    assert main(command) == 0
    page = parse_page("<title>Yak 2012</title><h1>Workshop on Yak Logic</h1>", "http://y.example/")
    assert read_edition(page, 2012, None).title
    assert read_edition(page, 2012, None, load_weights(model)).title is None

    file.write_text(json.dumps(lines[0] | {"start_date": "May"}))
    assert main(command) == 1
    assert "faulty" in capsys.readouterr().err
