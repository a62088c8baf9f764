import pytest

from icnde.errors import InputError
from venuecrawler.citations.readers.entries import read_citations

BIBTEX = r"""% Kept by someone@example.org
@STRING{stig = "Symposium on Tide Gauges"}
@InProceedings{a, BookTitle = "Proc. 11th " # STIG, Year = 1979}
@article(b, journal = "{IEEE} Trans.\ Dredging \& Eng.", date = {1999-05},)
@inproceedings{a, booktitle = {5$^{th}$ Simp{\'o}sio de Mar{\'e}s & 50% Ondas}}
@inproceedings{c, crossref = {P}}
@proceedings{p, title = {Workshop on
    Weirs}, year = 2004}
"""


@pytest.fixture
def read(tmp_path):
    def read(name, content, column=None):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return [(c.text, c.year, c.kind) for c in read_citations(tmp_path / name, column)]

    return read


def test_bibtex(read):
    assert read("refs.bib", BIBTEX) == [
        ("Proc. 11th Symposium on Tide Gauges", 1979, "meeting"),
        ("IEEE Trans. Dredging & Eng.", 1999, "periodical"),
        ("5th Simpósio de Marés & 50% Ondas", None, "meeting"),
        ("Workshop on Weirs", 2004, "meeting"),
        ("", 2004, None),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.txt", "\ufeffSTIG, Porto\r\n\r\n WOW \n"),
        ("headless.csv", '"STIG, Porto"\nWOW\n'),
        ("papers.csv", "Title;Source Title\nFoam;STIG, Porto\nSilt;WOW\n"),
        ("strings.jsonl", '{"text": "STIG, Porto"}\n{"text": "WOW"}\n'),
        ("no-suffix", '{"text": "STIG, Porto"}\n{"text": "WOW"}\n'),
    ],
)
def test_each_format_gives_the_strings_in_order(read, name, content):
    assert [text for text, *_ in read(name, content)] == ["STIG, Porto", "WOW"]


def test_a_record_with_no_string_keeps_its_place(read):
    assert read("a.jsonl", '{"text": null}\n{"text": "WOW"}')[0] == ("", None, None)


def test_a_column_of_unusual_name(read):
    with pytest.raises(InputError, match="--column: Paper, Where"):
        read("papers.csv", "Paper,Where\nFoam,STIG\n")
    assert read("papers.csv", "Paper,Where\nFoam,STIG\n", "where") == [("STIG", None, None)]


def test_a_broken_entry_is_named(read):
    with pytest.raises(InputError, match="line 2"):
        read("refs.bib", "\n@article{a, journal = {Tides\n@article{b, journal = {Waves}}")


def test_macros_and_braces_cannot_grow_without_end(read):
    doubling = "".join(f"@string{{m{n + 1} = m{n} # m{n}}}\n" for n in range(60))
    nested = "\\emph{" * 150 + "Tides" + "}" * 150
    entries = f"@article{{a, journal = m60}}\n@article{{b, journal = {{{nested}}}}}"
    grown, deep = read("refs.bib", f'@string{{m0 = "ha"}}\n{doubling}{entries}')
    assert len(grown[0]) == 1000 and "Tides" in deep[0]


def test_bibtex_in_latin_1(tmp_path):
    (tmp_path / "a.bib").write_text("@article{a, journal = {Marés e Ação}}", encoding="latin-1")
    assert [cited.text for cited in read_citations(tmp_path / "a.bib")] == ["Marés e Ação"]


def test_ris(read):
    entries = "TY  - CONF\nTI  - Foam\nT2  - STIG\nPY  - 1999/05//\nER  - \n\n"
    entries += "TY  - JOUR\nJO  - Silt\nER  -"
    assert read("a.ris", entries) == [("STIG", 1999, "meeting"), ("Silt", None, "periodical")]


def test_a_table_may_state_each_entrys_kind(read):
    table = (
        "Item Type,Publication Title\njournalArticle,A\nConference Paper,B\nbookSection,C\nx,D\n"
    )
    assert [kind for *_, kind in read("a.csv", table)] == ["periodical", "meeting", "book", None]
