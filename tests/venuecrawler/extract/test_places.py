import pytest

from venuecrawler.extract.places import find_places


@pytest.mark.parametrize(
    ("text", "city", "country", "basis"),
    [
        ("Cambridge, MA", "Cambridge", "US", "region"),
        ("Cambridge, England, United Kingdom", "Cambridge", "GB", "country"),
        ("Cambridge", "Cambridge", None, "town"),
        ("Perth, WA", "Perth", "AU", "region"),
        ("Belém, PA", "Belém", "BR", "region"),
        ("Athens, Georgia", "Athens", "US", "region"),
        ("Tbilisi, Georgia", "Tbilisi", "GE", "country"),
        ("Washington, D.C., U.S.A.", "Washington", "US", "country"),
        ("Vancouver, BC V6C 3B5, Canada", "Vancouver", "CA", "country"),
        ("München (Deutschland)", "München", "DE", "country"),
        ("Rio de Janeiro - Brasil", "Rio de Janeiro", "BR", "country"),
        ("Singapore", "Singapore", "SG", "country"),
        ("WITH US IN SUZHOU, CHINA", "Suzhou", "CN", "country"),
        ("at Zebrafjord, Norway", "Zebrafjord", "NO", "country"),
        ("Zebra University, Norway", None, "NO", "country"),
        ("Hawaii, USA", None, "US", "country"),
    ],
)
def test_places(text, city, country, basis):
    place = find_places(text)[-1]
    assert (place.city, place.country, place.basis) == (city, country, basis)
