from venuecrawler.web.archive import index
from venuecrawler.web.archive.index import SearchIndex

QUERY = "XC International Conference on Tide Gauges 2003"


def test_a_large_index_ranks_as_if_it_had_scored_every_page(monkeypatch):
    pages = SearchIndex()
    for number in range(1500):
        year, topic = 2000 + number % 4, "Tide Gauges" if number % 50 == 0 else "Piers"
        kind = "International Conference" if number % 3 == 0 else "Workshop"
        text = f"{kind} on {topic} {year}" + " word" * (number // 50)
        pages.add(f"http://site.example/n{number}x", "", text)
    pages.add("http://xc.example/", "XC", "")
    hits = pages.search(QUERY)
    assert len(hits) == index.HITS and hits[0].url == "http://xc.example/"
    monkeypatch.setattr(index, "PAGES_SCORED", 10**9)
    assert hits == pages.search(QUERY)


def test_words_that_no_page_has_find_nothing():
    pages = SearchIndex()
    assert pages.search(QUERY) == []
    pages.add("http://site.example/", "Piers", "")
    assert pages.search(QUERY) == pages.search('" OR *') == []
    assert [hit.title for hit in pages.search("piers")] == ["Piers"]
