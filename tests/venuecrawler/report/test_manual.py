"""The examples of the pages on records, reports and authority files, run as written."""

import re
import shlex
from pathlib import Path

from icnde.files import write_records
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
