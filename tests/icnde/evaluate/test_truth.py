import json

import pytest

from icnde.errors import InputError
from icnde.evaluate.truth import read_truth

SWDE = "\ufeffbook\tshop\tauthor\r\n3\t2\t3\t3\r\n0000\t2\tAnn &amp; Bo\tCy\r\n0001\t0\t<NULL>\r\n"


def test_swde_files_under_a_folder(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "book-shop-author.txt").write_bytes(SWDE.encode())
    (tmp_path / "readme.txt").write_text("Not a truth.")
    [site] = read_truth(tmp_path)
    assert (site.domain, site.name, site.pages) == ("book", "book-shop", {"0", "1"})
    assert site.attributes == {"author": {"0": [("Ann & Bo",), ("Cy",)]}}


def test_the_published_sample(shared):
    [site] = read_truth(shared / "swde" / "groundtruth-sample")
    assert {name: len(pages) for name, pages in site.attributes.items()} == dict.fromkeys(
        ["manufacturer", "model", "price"], 247
    )


def test_a_table_reads_as_the_same_records(tmp_path):
    (tmp_path / "t.csv").write_text('Site;Page;author\ns;7;"[""Ann"",""Bo""]"\n')
    (tmp_path / "t.jsonl").write_text('{"site": "s", "page": "0007", "author": ["Ann", "Bo"]}')
    assert read_truth(tmp_path / "t.csv") == read_truth(tmp_path / "t.jsonl")


def test_several_accepted_forms(tmp_path):
    fields = {"weight": [{"accept": ["80 kg", "80"]}, {"accept": []}]}
    (tmp_path / "nba.truth.jsonl").write_text(
        json.dumps({"site": "s", "page": "a", "fields": fields})
    )
    [site] = read_truth(tmp_path)
    assert (site.name, site.attributes) == ("nba-s", {"weight": {"a": [("80 kg", "80")]}})


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.txt", "Just words", "SWDE's first line"),
        ("t.txt", SWDE + "0002\tDi\n", "line 5: expected a page, a count"),
        ("t.jsonl", "", "holds no true values"),
        ("t.jsonl", '{"fields": {"a": [{"ok": "x"}]}}', "accept"),
    ],
)
def test_a_faulty_truth_says_what_is_wrong(tmp_path, name, text, cause):
    (tmp_path / name).write_bytes(text.encode())
    with pytest.raises(InputError, match=cause):
        read_truth(tmp_path / name)
