"""Two more loopback webs, served as the replayed one is.

webs.py flaky       the hard replayed web, where a fifth of the addresses fail once
webs.py generated   ten editions for each venue of `generated_venue`, made up when asked for
"""

import asyncio
import random
import re
import sys
from urllib.parse import parse_qs, urlsplit

from replayed import CORPUS, ROOT

sys.path.append(str(ROOT))

import replay_web
from timing.words import list_of_papers

from tests.support.pages import home

PAPERS = 25
YEARS = range(2017, 2027)
SYLLABLES = "ba ce di fo gu ka le mi no pu".split()
HTML = {"Content-Type": "text/html; charset=utf-8"}
PROGRAMME = "".join(
    f"<p>Session {n}: a talk on methods and tools, with <a href='talk{n}.html'>slides</a>.</p>"
    for n in range(120)
)


class Flaky(replay_web.Web):
    def __init__(self):
        super().__init__(CORPUS, hard=True)
        self.dice, self.seen = random.Random(0), set()

    def answer(self, url):
        is_first = url not in self.seen
        self.seen.add(url)
        if is_first and self.dice.random() < 0.2:
            if status := self.dice.choice([0, 429, 500, 503]):
                return status, HTML, b"Try again"
            raise ConnectionResetError
        return super().answer(url)


def generated_venue(number):
    word = "".join(SYLLABLES[int(digit)] for digit in f"{number:04}")
    return word.upper(), f"Workshop on {word.title()} Systems"


class Generated:
    def answer(self, url):
        parts = urlsplit(url)
        if parts.hostname == "search.test":
            name = parse_qs(parts.query)["q"][0].split()[0]
            hits = [
                {"url": f"http://{name.lower()}.example/{year}/", "title": f"{name} {year}"}
                for year in YEARS[::3]
            ]
            return replay_web.as_json({"results": hits})
        page = re.fullmatch(r"http://([a-z]+)\.example/(\d+)/(program.html)?", url)
        if not page or int(page[2]) not in YEARS:
            return replay_web.NOT_FOUND
        word, year = page[1], int(page[2])
        if page[3]:
            return 200, HTML, list_of_papers(PAPERS, url).encode()
        html = home(year, year - 2010, word.upper(), f"Workshop on {word.title()} Systems")
        return 200, HTML, (html + PROGRAMME).encode()


if __name__ == "__main__":
    web = {"flaky": Flaky, "generated": Generated}[sys.argv[1]]()
    asyncio.run(replay_web.serve(web, port=0, latency=0))
