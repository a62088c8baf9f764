import json
import re
import subprocess
import sys

import pytest

from icnde.cli import main

PLANTS = {"Fern": "=12", "Moss": "3 cm", "Reed": "200 cm", "Sedge": "45 cm"}


@pytest.fixture(autouse=True)
def plants(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plants").mkdir()
    for name, height in PLANTS.items():
        html = f"<h1>{name}</h1><p><b>Height:</b> {height}</p>"
        (tmp_path / "plants" / f"{name.lower()}.html").write_text(html)
    return tmp_path / "plants"


def printed(capsys, *arguments):
    assert main(["extract", *arguments]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_folder_becomes_records_and_a_wrapper_gives_them_again(capsys):
    records = printed(capsys, "plants", "--save-wrapper", "w.json")
    assert records[1] == {"site": "plants", "page": "moss", "heading": "Moss", "Height": "3 cm"}
    assert printed(capsys, "plants", "--wrapper", "w.json") == records
    assert printed(capsys, "plants/moss.html", "--wrapper", "w.json") == records[1:2]


def test_a_table_is_a_listing_and_the_command_says_so(capsys, tmp_path):
    rows = "".join(f"<tr><td>Team {chr(65 + n)}<td>{n * 3}" for n in range(25))
    (tmp_path / "teams.html").write_text(f"<table><tr><th>Team<th>Wins{rows}</table>")
    assert main(["extract", "teams.html", "--save-wrapper", "w.json", "-o", "out.csv"]) == 0
    assert re.search("25 records with 2 fields .* read as 1 listing page", capsys.readouterr().err)
    last = printed(capsys, "teams.html", "--wrapper", "w.json")[-1]
    assert (last["page"], last["Team"], last["Wins"]) == ("teams", "Team Y", "72")


def test_examples_from_a_spreadsheet_and_a_table_out(tmp_path):
    (tmp_path / "e.csv").write_text("Page;plant;size\r\nreed;Reed;200 cm\r\n")
    assert main(["extract", "plants", "--examples", "e.csv", "--raw", "-o", "out.csv"]) == 0
    lines = (tmp_path / "out.csv").read_text().splitlines()
    assert lines[:2] == ["site,page,plant,size", "plants,fern,Fern,'=12"]


def test_unreadable_files_and_sites_are_named(plants, tmp_path):
    (plants / "blank.html").write_text("")
    (plants / "photo.html").write_bytes(b"\xff\xd8\xff\0\0")
    (tmp_path / "index.html").write_text("<h1>Alone</h1>")
    command = [sys.executable, "-m", "icnde", "extract", "."]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "2 of 6 files gave nothing (blank: the page is empty, photo: the file is" in done.stderr
    assert "at least two pages of one template are needed" in done.stderr
    assert len(done.stdout.splitlines()) == 6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["plants/fern.html"], "at least two pages"),
        (["absent"], "no such file or folder"),
        (["plants", "--wrapper", "plants/fern.html"], "not valid JSON"),
        (["plants", "--wrapper", "w.json", "--method", "weir"], "leave out --method"),
        (["plants", "--identifiers", "ids.txt"], "goes with --method weir"),
        (["plants", "--examples", "absent.jsonl"], "absent.jsonl"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(capsys, tmp_path, arguments, cause):
    assert main(["extract", *arguments, "-o", "out.jsonl"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not (tmp_path / "out.jsonl").exists()
