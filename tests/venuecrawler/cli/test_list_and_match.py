import json
import subprocess
import sys
from pathlib import Path

import pytest

from icnde.files import read_records
from venuecrawler.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.csv").write_text(
        "id,acronym,title,qualis\n1,ICTG,Conference on Tide Gauges (was WOM),A2\n"
        "2,WOW,Workshop on Weirs,B1\n3,WOW,Workshop on Waves,B3\n"
    )


def test_list_shows_how_a_file_was_read(capsys):
    assert main(["list", "list.csv", "--only", "wom"]) == 0
    out, err = capsys.readouterr()
    expected = {"id": "1", "titles": ["Conference on Tide Gauges"], "former_acronyms": ["WOM"]}
    assert json.loads(out).items() >= expected.items()
    assert err == "1 conference\n"


def test_match_answers_each_line_of_standard_input_in_order():
    command = [sys.executable, "-m", "venuecrawler", "match", "list.csv", "-"]
    run = subprocess.run(command, input="ICTG'99\nWOW\nNature\n", capture_output=True, text=True)
    results = list(map(json.loads, run.stdout.splitlines()))
    assert [(r["text"], r["venue_id"]) for r in results] == [
        ("ICTG'99", "1"),
        ("WOW", None),
        ("Nature", None),
    ]
    assert run.stderr == "strings: 1 ambiguous, 1 matched, 1 not found\nqualis: 1 A2\n"


def test_a_spreadsheet_of_papers_comes_back_graded():
    Path("papers.csv").write_text("Title,Venue\n=Foam,Proc. ICTG\n")
    assert main(["match", "list.csv", "papers.csv", "-o", "graded.csv"]) == 0
    [row] = read_records("graded.csv")
    assert (row["Title"], row["venue_id"], row["qualis"]) == ("=Foam", "1", "A2")
    assert "'=Foam" in Path("graded.csv").read_text()


@pytest.mark.parametrize("command", ["list list.csv", "match list.csv list.csv --column title"])
def test_an_input_is_never_written_over(command, capsys):
    assert main([*command.split(), "-o", "list.csv"]) == 1
    assert "is an input" in capsys.readouterr().err


def test_the_other_fields_of_an_entry_count_and_survive_a_second_grading():
    Path("list.csv").write_text(
        "id,acronym,title\n1,ICTG,Conference on Tide Gauges\n2,MARE,ACM World Tide Gauges Meeting\n"
    )
    Path("a.bib").write_text(
        "@inproceedings{a, booktitle={Conference on Tide Gauges}, series={MARE '18}, year=2018}\n"
        "@inproceedings{b, booktitle={Conference on Tide Gauges}, series={LNCS '18}}\n"
        "@article{c, journal={Tide Gauges}}\n@incollection{d, booktitle={Tide Gauges}}\n"
    )
    assert main(["match", "list.csv", "a.bib", "-o", "once.csv"]) == 0
    assert main(["match", "list.csv", "once.csv", "-o", "twice.csv"]) == 0
    for graded in ("once.csv", "twice.csv"):
        assert [row["venue_id"] for row in read_records(graded)] == ["2", "1", "", ""]


def test_records_are_not_written_under_another_formats_name(capsys):
    assert main(["list", "list.csv", "-o", "list.bib"]) == 1
    assert "name a .csv" in capsys.readouterr().err


def test_every_unknown_name_is_reported_at_once(capsys):
    assert main(["list", "list.csv", "--only", "ICGT,WOW,ABC"]) == 1
    err = capsys.readouterr().err
    assert "'ICGT'; did you mean ICTG" in err and "'ABC'" in err
