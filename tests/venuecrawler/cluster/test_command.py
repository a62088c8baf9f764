"""What the command refuses before any job starts."""

import socket

import pytest

from icnde.errors import InputError
from venuecrawler.cli import main
from venuecrawler.cluster.scrapyd_api import Scrapyd


@pytest.fixture
def refusal(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "people.csv").write_text("name,age\nAna,30\n")

    def run(*words):
        assert main(["cluster", *words]) == 1
        return capsys.readouterr().err

    return run


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--authority missing.csv", "missing.csv to the nodes: there is no such file"),
        ("--year soon", "year must be a whole number"),
        ("--only NOSUCH", "no venue has the id or acronym"),
        ("--model nowhere", "nowhere holds no model"),
        ("--search http://ana:hush@search.example", "search holds a secret"),
        ("-s TAVILY_API_KEY=hush", "TAVILY_API_KEY holds a secret"),
        ("-s hush", "NAME=VALUE"),
        ("-s EXTENSIONS=hush", "takes JSON"),
        ("-O all.xlsx", "name a .jsonl, .json or .csv file"),
        ("-O people.csv/all.csv", "cannot write the feed"),
        ("-o people.csv", "cannot add editions to"),
    ],
)
def test_bad_arguments_reach_no_node(web, refusal, words, cause):
    message = refusal(web.url, *words.split())
    assert cause in message
    assert ("hush" in message, web.asked) == (False, [])


def test_a_server_that_is_not_scrapyd_is_named_without_its_password(web, refusal):
    message = refusal(web.url.replace("//", "//ana:hush@"))
    assert f"{web.url}: its answer (HTTP 404) is not Scrapyd's" in message
    assert "hush" not in message


def test_with_no_node_up_nothing_is_started(refusal):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        message = refusal(f"127.0.0.1:{unheard.getsockname()[1]}")
    assert "nothing was started" in message


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("Alpha.example", "http://alpha.example:6800"),
        (" alpha.example:7000/ ", "http://alpha.example:7000"),
        ("https://ana:hush@alpha.example/scrapyd/", "https://alpha.example/scrapyd"),
        ("[2001:db8::1]", "http://[2001:db8::1]:6800"),
    ],
)
def test_addresses_as_people_type_them(address, url):
    assert Scrapyd(address, {}).url == url


@pytest.mark.parametrize(
    "address", ["", "ftp://a", "a:hush", "ana:1/hush@a", "ana:1#hush@a", "a..b"]
)
def test_a_garbled_address_is_not_repeated(address):
    with pytest.raises(InputError, match="a node is HOST") as error:
        Scrapyd(address, {})
    assert "hush" not in str(error.value)
