"""Every way of building a page in tests/support/sites, with things that were not fitted on."""

import pytest

from icnde.extractors import learn, load_wrapper, save_wrappers
from tests.support.sites import SITES


def column(records, name):
    return [record.get(name) for record in records]


def read(wrapper, site):
    return [record for page in site.pages for record in wrapper.extract_all(page)]


@pytest.mark.parametrize("name", SITES)
def test_every_field_has_a_column(name):
    site = SITES[name](seed=1)
    wrapper = learn(site.pages)
    assert bool(wrapper.records) == (site.kind == "list")
    records, truth = read(wrapper, site), [record for page in site.truth for record in page]
    columns = [column(records, own) for own in wrapper.fields]
    for field in dict.fromkeys(field for record in truth for field in record):
        assert column(truth, field) in columns, field


@pytest.mark.parametrize("name", SITES)
def test_three_examples_teach_a_wrapper_that_reads_new_pages(name, tmp_path):
    site, new = SITES[name](seed=1), SITES[name](seed=2)
    examples = [{"page": n, **record} for n, page in enumerate(site.truth) for record in page][:3]
    save_wrappers([learn(site.pages, examples=examples)], tmp_path / "w.json")
    taught = {field for example in examples for field in example}
    truth = [{f: v for f, v in r.items() if f in taught} for page in new.truth for r in page]
    assert read(load_wrapper(tmp_path / "w.json"), new) == truth
