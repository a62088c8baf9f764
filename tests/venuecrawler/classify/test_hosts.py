from collections import Counter

from venuecrawler.classify.thesis.hosts import HostFrequency


def test_follows_the_formula_and_counts_into_the_given_counter():
    counts = Counter({"library.example": 6})
    hosts = HostFrequency(counts)
    hosts.add("https://Library.example:8080/doi/1")
    hosts.add("http://wss.example/")
    assert counts == {"library.example": 7, "wss.example": 1}
    urls = ["http://library.example/", "http://wss.example/2", "http://new.example/", "http://["]
    assert [hosts.ihf(url) for url in urls] == [1, 3, 4, 4]


def test_is_one_before_any_search():
    assert HostFrequency().ihf("http://wss.example/") == 1
