from icnde.pipeline.holding import Holding


def offer(holding, *sites):
    return [bool(holding.hold({"site": site})) for site in sites]


def sites_of(batch):
    return "".join(held.item["site"] for held in batch)


def test_a_site_streams_once_it_has_given_enough_items():
    holding = Holding(None, per_site=2, in_all=100)
    offer(holding, "a", "b", "a")
    assert sites_of(holding.take_due()) == "aa"
    assert offer(holding, "a", "b") == [False, True]


def test_when_too_many_are_held_the_fullest_sites_go_in_order():
    holding = Holding(None, per_site=3, in_all=6)
    offer(holding, *"cabdb")
    assert holding.take_due() == []
    offer(holding, "a")
    assert sites_of(holding.take_due()) == "abba"
    assert offer(holding, "a") == [True]
    assert sites_of(holding.take_older_than(0)) == "cda"


def test_a_field_that_appears_late_is_held_for_learning_too():
    holding = Holding(None, per_site=1, in_all=100)
    offer(holding, "a")
    holding.take_due()
    assert holding.hold({"site": "a", "price": "Cost: $1"})


def test_a_spider_may_reuse_what_its_item_holds():
    holding, item = Holding(None, per_site=9, in_all=100), {"offer": {"prices": []}}
    for price in "12":
        item["offer"]["prices"].append(price)
        holding.hold(item)
    held = [each.item["offer"]["prices"] for each in holding.take_older_than(0)]
    assert held == [["1"], ["1", "2"]]


def test_a_spider_may_reuse_its_item():
    holding, item = Holding(None, per_site=9, in_all=100), {}
    for site in "abc":
        item["site"] = site
        holding.hold(item)
    assert sites_of(holding.take_older_than(0)) == "abc"
