import pytest

from icnde.clean import Cleaner

NAMES = ["J.R.R. Tolkien", "Douglas Adams", "Ana Reis", "Bo Lund", "Cy Adler", "Di Wong"]
TITLES = ["O Senhor dos Anéis", "O Hobbit", "O Segredo", "Iracema", "Mar Morto", "Til"]
DATES = [f"2{n}/05/2015" for n in range(6)]


def fill(template, values):
    return [template.format(value) for value in values]


def clean(*sites, phi=1.0):
    records = [{"site": f"s{n}", "x": value} for n, site in enumerate(sites) for value in site]
    return [record["x"] for record in Cleaner("thesis", phi=phi).fit_transform(records)]


def test_figure_4_5_one_sites_label_splits_anothers_values():
    first, second = fill(">Author: <b>{} 2015", NAMES), fill("Author {}", NAMES)
    assert clean(first, second) == NAMES + NAMES
    assert clean(second) == second


@pytest.mark.parametrize(
    ("noisy", "values", "teacher"),
    [
        ("< b > {}", NAMES, "{}"),
        ("> {} <", TITLES, "{}"),
        ("Pub Date : {}", DATES, "{}"),
        ("Pub Date {}", DATES, "{}"),
        ("{}, disponível", TITLES, "{}"),
        ("{} disponível", TITLES, "{}, disponível"),
        ("{} (à venda)", TITLES, "{}"),
    ],
)
def test_table_4_1(noisy, values, teacher):
    assert clean(fill(noisy, values), fill(teacher, values)) == values + values


def test_first_case_a_noisy_symbol_goes_only_with_other_noise():
    assert clean(fill("{0}-x{0}", "abcdef")) == fill("{0}-x{0}", "abcdef")
    assert clean(fill("Code-{}", "abcdef")) == list("abcdef")


def test_second_case_a_lone_token_stays():
    assert clean(["2015"] * 5 + ["2014"]) == ["2015"] * 5 + ["2014"]


def test_third_case_the_rarest_of_all_noise_stays():
    dates = ["25/03/2015"] * 3 + DATES[:3]
    assert clean(fill("Pub date: {}", dates)) == dates


def test_annotations_are_not_split():
    values = [f"555-123-456{n}" for n in range(3)] + [f"www.u{n}.example/a-b" for n in range(3)]
    assert clean(fill("Contact: {}", values)) == values


def test_phi_spares_what_many_sites_share():
    labelled, shared = fill("Label: {}", NAMES), fill("public; {}", TITLES)
    assert clean(labelled, *[shared] * 4, phi=0.2) == NAMES + shared * 4


def test_too_few_sites_for_phi_is_said():
    with pytest.warns(UserWarning, match="fewer than 5 sites.*--phi"):
        assert clean(fill("Label: {}", NAMES), phi=0.2) == fill("Label: {}", NAMES)
