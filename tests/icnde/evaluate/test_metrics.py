import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_rel

from icnde.errors import InputError
from icnde.evaluate.errors import Kind, classify
from icnde.evaluate.experiments import t_test
from icnde.evaluate.metrics import Rules, score_sites, summarise, summarise_by
from icnde.evaluate.pairing import pair_sites
from icnde.evaluate.truth import SiteTruth, read_truth
from icnde.files import write_records


def truth(site="s", domain="", **attributes):
    known = SiteTruth(domain, site)
    for attribute, cells in attributes.items():
        for page, values in enumerate(cells):
            known.add(str(page), attribute, [(value,) for value in values])
    return known


def output(site="s", **columns):
    rows = zip(*columns.values(), strict=True)
    return [
        {"site": site, "page": n, **dict(zip(columns, row, strict=True))}
        for n, row in enumerate(rows)
    ]


def scores(records, *truths, **rules):
    return score_sites(pair_sites(records, list(truths)), Rules(**rules))


@pytest.mark.parametrize(
    ("extracted", "kind"),
    [
        ("Title: Emma", Kind.SYMBOL_PREFIX),
        ("Read Emma", Kind.PREFIX),
        ("Emma (1815)", Kind.BRACKETED_SUFFIX),
        ("Emma, limited", Kind.SYMBOL_SUFFIX),
        ("Emma limited", Kind.SUFFIX),
        ("Read: Emma (1815)", Kind.MIXED),
        ("Emmanuel", Kind.MISSING),
        ("Persuasion", Kind.MISSING),
    ],
)
def test_the_kinds_of_error(extracted, kind):
    assert classify(("Emma",), [extracted]) == (kind, extracted)


def test_each_value_of_a_list_counts():
    known = truth(author=[["Ann", "Bo"], ["Cy"], ["Di"], []])
    [score] = scores(output(c=[["Ann", "Bo"], "by Cy", None, "Ed"]), known)
    assert (score.precision, score.recall, score.f1) == (0.5, 0.5, 0.5)
    assert [(case.page, case.kind) for case in score.cases] == [
        ("1", Kind.PREFIX),
        ("2", Kind.MISSING),
    ]


def test_one_value_is_enough_for_an_attribute_that_is_not_a_list():
    known, records = truth(maker=[["Fuji", "Fujifilm"]]), output(c=["Fuji"])
    assert scores(records, known)[0].recall == 0.5
    assert scores(records, known, lists=[])[0].recall == 1


def test_the_best_column_or_the_namesake():
    known, records = truth(title=[["A"], ["B"]]), output(Title=["A", "x"], other=["A", "B"])
    assert [(s.column, s.f1) for s in scores(records, known)] == [("other", 1)]
    assert [(s.column, s.f1) for s in scores(records, known, named=True)] == [("Title", 0.5)]
    assert scores(output(other=["A", "B"]), known, named=True)[0].f1 == 0


def test_the_best_of_many_columns_on_many_pages():
    values = [f"v{n}" for n in range(250)]
    columns = {f"c{k}": values[: 12 * k] + [None] * (250 - 12 * k) for k in range(20)}
    assert scores(output(**columns), truth(a=[[v] for v in values]))[0].column == "c19"


def test_pages_that_the_output_lacks_are_missed_unless_left_out():
    known, records = truth(a=[["x"], ["y"]]), output(c=["x"])
    assert scores(records, known)[0].recall == 0.5
    assert score_sites(pair_sites(records, [known], output_pages_only=True), Rules())[0].recall == 1


def test_sites_and_domains_average_their_attributes():
    truths = [truth("s", "d", a=[["x"]], b=[["y"]]), truth("t", "d", a=[["x"]])]
    found = scores(output("s", c=["x"]) + output("t", c=["x"]), *truths)
    assert {name: s.f1 for name, s in summarise_by("site", found).items()} == {"s": 0.5, "t": 1}
    assert summarise_by("domain", found)["d"].f1 == pytest.approx(2 / 3)


def test_the_t_test_pairs_the_sites():
    truths = [truth(site, a=[["x"]] * 4) for site in "stu"]

    def right_on(counts):
        pairs = zip("stu", counts, strict=True)
        return scores(
            [r for s, n in pairs for r in output(s, c=["x"] * n + ["?"] * (4 - n))], *truths
        )

    before, after = right_on([1, 2, 1]), right_on([3, 3, 4])
    assert t_test(before, after) == pytest.approx(ttest_rel([1, 2, 1], [3, 3, 4]).pvalue)
    assert t_test(before, before) is None


CELLS = st.lists(st.lists(st.sampled_from(["a", "b", "a b"]), max_size=3), min_size=3, max_size=3)


@given(CELLS.filter(any), CELLS)
def test_every_true_value_is_found_or_has_one_error(expected, extracted):
    summary = summarise(scores(output(c=extracted), truth(a=expected)))
    found = sum(len(set(one) & set(other)) for one, other in zip(expected, extracted, strict=True))
    assert summary.values == found + summary.errors.total()
    assert summarise(scores(output(c=expected), truth(a=expected))).f1 == 1


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        (output("else", c=["x"]), "no record of the output"),
        (output("book-s", c=["x"]) * 2, "appears twice"),
        (output("s", c=["x"]), "may be book-s or job-s"),
    ],
)
def test_records_that_cannot_be_paired_say_why(records, cause):
    with pytest.raises(InputError, match=cause):
        scores(records, truth("book-s", a=[["x"]]), truth("job-s", a=[["x"]]))


def test_a_listings_records_pair_up_by_their_values(tmp_path):
    true = [{"page": "p", "name": name, "size": "S"} for name in ("Fern", "Moss", "Reed", "Sedge")]
    write_records(true, tmp_path / "truth.jsonl")
    found = [("Advert", None), ("Moss", "S"), ("Fern", "S"), ("Reed", "XL")]
    records = [{"page": "p", "a": name, "b": size} for name, size in found]
    name, size = scores(records, *read_truth(tmp_path / "truth.jsonl"))
    assert (name.column, name.precision, name.recall) == ("a", 3 / 4, 3 / 4)
    assert (size.column, size.precision, size.recall) == ("b", 2 / 3, 2 / 4)
    assert summarise([name, size]).whole_records == 2 / 4
