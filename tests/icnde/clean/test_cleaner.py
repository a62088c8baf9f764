import copy
import json
from dataclasses import asdict, dataclass

import attrs
import pytest
import scrapy
from itemadapter import ItemAdapter

from icnde.clean import Cleaner
from icnde.clean.sample import MAX_RECORDS
from icnde.errors import InputError
from venuecrawler.items import Edition

PRICES = ["$1", "$2", "$3"]


class ScrapyBook(scrapy.Item):
    price = scrapy.Field()


@dataclass(frozen=True, slots=True)
class FrozenBook:
    price: str


@attrs.define
class AttrsBook:
    price: str


def priced(label="Cost: ", **more):
    return [{"price": label + price, **more} for price in PRICES]


def prices(records):
    return [ItemAdapter(record)["price"] for record in records]


@pytest.mark.parametrize("kind", [dict, ScrapyBook, FrozenBook, AttrsBook])
def test_records_keep_their_type_and_the_originals_are_not_touched(kind):
    records = [kind(**fields) for fields in priced()]
    cleaned = Cleaner().fit_transform(iter(records))
    assert prices(cleaned) == PRICES
    assert {type(record) for record in cleaned} == {kind}
    assert prices(records) == prices(priced())


def test_only_text_changes_at_any_depth():
    def record(label, n):
        offer = {
            "Key: ": n,
            "prices": [f"{label}${n}", None, ""],
            "book": FrozenBook(f"{label}$9{n}"),
        }
        return {"n": n / 2, "ok": True, "none": None, "raw": b" x ", "offer": offer}

    records = [record("Cost: ", n) for n in range(3)]
    untouched = copy.deepcopy(records)
    assert Cleaner().fit_transform(records) == [record("", n) for n in range(3)]
    assert records == untouched


@pytest.mark.parametrize(
    ("one", "other", "by"),
    [
        ({"site": "a", "url": "http://x.example"}, {"site": "b", "url": "http://x.example"}, None),
        ({"URL": "https://www.A/1"}, {"URL": ["https://b/1"]}, None),
        ({"shop": "a", "site": "x"}, {"shop": "b", "site": "x"}, "Shop"),
    ],
)
def test_each_site_has_its_own_rules(one, other, by):
    cleaner = Cleaner(by=by)
    assert prices(cleaner.fit_transform(priced(**one) + priced("MSRP: ", **other))) == PRICES * 2
    assert list(cleaner.rules) == ["a", "b"]


def test_fields_can_be_chosen_or_left_out():
    record = {"a": " 1", "b": {"c": " 2", "d": " 3"}}
    assert Cleaner(fields=["b"], exclude="b.d").fit_transform([record]) == [
        {"a": " 1", "b": {"c": "2", "d": " 3"}}
    ]


def test_noise_is_learned_from_all_over_a_long_input_and_a_second_pass_finds_none():
    count = 3 * MAX_RECORDS
    records = [{"x": f"Town {n}" + ("," if n > count * 0.8 else "")} for n in range(count)]
    cleaned = Cleaner().fit_transform(records)
    assert cleaned == [{"x": f"Town {n}"} for n in range(count)]
    assert Cleaner().fit(cleaned).rules == {"": {}}


def test_learning_in_batches_adds_up_and_uses_earlier_sites():
    names = ["Ana Reis", "Bo Lund", "Cy Adler", "Di Wong"]
    cleaner = Cleaner().partial_fit({"site": "a", "x": name} for name in names)
    for name in names:
        cleaner.partial_fit([{"site": "b", "x": f"{name} Profile"}])
    assert cleaner.clean({"site": "b", "x": "Ed Okoro Profile"})["x"] == "Ed Okoro"


def test_editions_come_through_whole_with_their_evidence():
    def edition(year, opening, city):
        title = f"{opening}Conference on Blue Graphs"
        return Edition(
            venue_id="icbg",
            year=year,
            url=f"https://icbg.example/{year}/",
            acronym="ICBG",
            title=title,
            city=city,
            flags=[f"Read from a picture: {'city' if year % 2 else 'title'}."],
            evidence={"title": f"<b>{title}</b> | Home", "city": f"Venue: {city},"},
        )

    editions = [
        edition(2019, "IEEE ", "Oslo"),
        edition(2020, "International ", "Lima"),
        edition(2021, "IEEE International ", "Pune"),
        edition(2022, "", "Graz"),
    ]
    chosen = Cleaner(fields=["title", "acronym", "city"], by="venue_id")
    assert chosen.fit_transform(editions) == editions
    feed = list(map(asdict, editions))
    assert Cleaner().fit_transform(feed) == feed


@pytest.mark.parametrize("method", ["default", "thesis"])
def test_a_saved_model_cleans_as_the_cleaner_did(tmp_path, method):
    records = priced(shop="a", note=" x ")
    Cleaner(method, phi=1, by="shop", exclude=["note"]).fit(records).save(tmp_path / "m.json")
    assert Cleaner.load(tmp_path / "m.json").transform(records) == priced("", shop="a", note=" x ")


def test_a_model_can_be_read_and_edited(tmp_path):
    path = tmp_path / "m.json"
    Cleaner().fit(priced(site="a")).save(path)
    document = json.loads(path.read_text())
    assert document["sites"] == {"a": {"price": [{"prefix": "Cost:"}]}}
    document["sites"]["a"]["price"].append({"suffix": " (was {price})"})
    path.write_text(json.dumps(document))
    cleaner = Cleaner.load(path)
    records = [{"site": site, "price": "Cost: $4 (was $6)"} for site in "ab"]
    assert prices(cleaner.transform(records)) == ["$4", "Cost: $4 (was $6)"]
    assert 'Not in the model, so only tidied: 1 site, such as "b"' in str(cleaner.report)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"version": 1,\n "sites": }', "line 2: not valid JSON"),
        ('{"version": 2, "sites": {}}', '"version": 1'),
        ('{"version": 1, "site": {}}', '"site" is not one of'),
        ('{"version": 1, "sites": {"a": []}}', 'site "a" must be an object'),
        (
            '{"version": 1, "sites": {"a": {"x": [{"prefx": "A"}]}}}',
            "a/x: .* must be one of prefix",
        ),
        ('{"version": 1, "sites": {"a": {"x": [{"keep": "{dat}"}]}}}', "needs a placeholder"),
        ('{"version": 1, "sites": {}, "annotations": {"sku": "("}}', "no regular expression"),
    ],
)
def test_a_broken_model_names_its_fault(tmp_path, text, message):
    (tmp_path / "m.json").write_text(text)
    with pytest.raises(InputError, match=message):
        Cleaner.load(tmp_path / "m.json")


@pytest.mark.parametrize("field", ["html", "body_html", "bodyHTML", "rawPrice", "offer.raw", "XML"])
def test_a_field_named_for_its_markup_keeps_it_unless_asked_for(field):
    records = [{field: " <b>x</b>", "drawing": " <b>x</b>", "Drawing": " <b>x</b>"}]
    assert Cleaner().fit_transform(records) == [
        {field: " <b>x</b>", "drawing": "x", "Drawing": "x"}
    ]
    assert Cleaner(fields=[field]).fit_transform(records)[0][field] == "x"


def test_the_report_names_a_removal_once_for_many_sites():
    cleaner = Cleaner()
    cleaner.fit_transform({"site": f"s{n:02}", "price": f"Price: ${n}"} for n in range(50))
    assert str(cleaner.report).splitlines()[:-1] == [
        "price",
        '       50  prefix "Price:" on s00 and 49 more   "Price: $0" -> "$0"',
    ]
