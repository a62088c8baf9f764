"""The examples of the pages on records, reports, lists and matching, run as written."""

import re
import shlex
from pathlib import Path

from icnde.files import read_records, write_records
from venuecrawler import read_venues
from venuecrawler.cli import main

DOCS = Path(__file__).parents[3] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)


def test_the_claims_example():
    [example] = blocks("output.md", "python")
    exec(example, names := {})
    assert names["edition"].status == "found"


def test_the_commands_and_the_corrections(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = ("ICTG", "UFLA", "WOW")
    Path("list.csv").write_text("id,acronym\n" + "".join(f"{n.lower()},{n}\n" for n in names))
    feed = [
        {"venue_id": name.lower(), "venue": name, "year": year, "start_date": f"{year}-05-04"}
        for name in names
        for year in (2002, 2005, 2007, 2015)
    ]
    write_records(feed, "editions.jsonl")
    Path("corrections.csv").write_text(*blocks("authority.md", "csv"))
    commands = "".join(blocks("report.md", "sh") + blocks("authority.md", "sh")[1:]).splitlines()
    assert len(commands) == 6
    for command in commands:
        assert main(shlex.split(command, comments=True)[1:]) == 0, command
        assert "5 applied, 0 not applied" in capsys.readouterr().err, command


def test_the_commands_on_lists_and_matching(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (
        "ICFP,Conference on Functional Programming,{}\nSBES,Symposium on Software Engineering,B\n"
    )
    # Readers tell a file's format by its content, so plain text can stand in for a workbook.
    for name in ("ICORE2026.csv", "scimago.csv", "qualis.xlsx", "new.csv"):
        Path(name).write_text("acronym,title,rank\n" + rows.format("A"))
    for name in ("CORE2021.csv", "old.xlsx"):
        Path(name).write_text("acronym,title,rank\n" + rows.format("C"))
    Path("ours.csv").write_text("Kürzel,title,Nota\n" + rows.format("10"), encoding="utf-8")
    Path("papers.bib").write_text("@inproceedings{a, booktitle={Proc. 27th ICFP}, year=2022}")
    for command in "".join(blocks("match.md", "sh")[:3] + blocks("lists.md", "sh")).splitlines():
        assert main(shlex.split(command)[1:]) == 0, command
    [paper] = read_records("graded.csv")
    assert [grade for name, grade in paper.items() if name.endswith("rank")] == ["C", "A"]
    assert read_venues("clean.csv")[0].acronyms == ("ICFP",)
