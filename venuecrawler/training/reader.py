"""Fit the weights of the reader's clues to labelled editions."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from venuecrawler.extract.choice import Choice, Mention, Weights
from venuecrawler.extract.document import Document
from venuecrawler.extract.fields.context import Context
from venuecrawler.extract.fields.reading import read_fields
from venuecrawler.extract.fields.title import title_key
from venuecrawler.items import Venue
from venuecrawler.names.folding import squeeze
from venuecrawler.page import Page

if TYPE_CHECKING:
    from venuecrawler.training.corpus import Corpus

# A clue seen at fewer venues than this would only learn those venues.
_LEAST_VENUES = 5
# Finding names that the list lacks is the point, and the corpus has few.
_NEW_TITLE_EMPHASIS = 3
_PENALTY = 0.25
_SHARE_OF_POORER_HINTS = 0.4
_SHARE_OF_OPENINGS = 0.2


@dataclass(frozen=True, slots=True)
class Labelled:
    page: Page
    venue: Venue
    #: A line of editions.jsonl.
    label: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Lesson:
    """One field of one page: each mention's clues, and which mentions are right."""

    field: str
    venue_id: str
    clues: list[list[str]]
    right: list[bool]
    weight: float


def labelled_editions(corpus: "Corpus", labels: Iterable[Mapping[str, Any]]) -> list[Labelled]:
    venues = {venue.id: venue for venue in corpus.venues}
    pages = {saved.url: saved.page for saved in corpus.pages}
    return [Labelled(pages[label["urls"][0]], venues[label["venue_id"]], label) for label in labels]


def lessons_from(editions: Sequence[Labelled]) -> list[Lesson]:
    """Each page is read with all its venue's names, with fewer, and with none, as users do."""
    sizes = Counter(edition.venue.id for edition in editions)
    lessons: list[Lesson] = []
    for edition in editions:
        venue = edition.venue
        # The editions of a series share a template, so they are not independent witnesses.
        weight = sizes[venue.id] ** -0.5
        lessons += _lessons(edition, venue, weight)
        untitled = replace(venue, titles=(), former_titles=())
        for hints in (replace(untitled, titles=(_renamed(edition),)), untitled, None):
            lessons += _lessons(edition, hints, weight * _SHARE_OF_POORER_HINTS)
        for page in _openings(edition.page):
            # The label was chosen from the whole page, and a part of it may rightly say otherwise.
            short = _lessons(replace(edition, page=page), None, weight * _SHARE_OF_OPENINGS)
            lessons += [x for x in short if any(x.right) or x.field in ("dates", "place")]
    return lessons


def _openings(page: Page) -> Iterator[Page]:
    """The page cut down to what a stub or a banner would say."""
    links = {link.text for link in page.links}
    blocks = [block for block in page.blocks if block not in links and 12 < len(block) < 200]
    for title, kept in ((page.title, []), ("", blocks[:1]), ("", blocks[1:3])):
        yield Page(page.url, title, "\n".join(kept), tuple(kept), page.headings)


def _renamed(edition: Labelled) -> str:
    """The listed title as it might stand in a list made before or after a change of name."""
    chance = Random(edition.page.url)
    words = chance.choice(edition.venue.titles or ("",)).split() or ["Workshop"]
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(words))
        words[place] = chance.choice(["Symposium", "Novel", f"{words[place]} Applied", "and"])
    return " ".join(words)


def _lessons(edition: Labelled, hints: Venue | None, weight: float) -> list[Lesson]:
    answers = dict(_answers(edition.label))
    listed = map(title_key, (*edition.venue.titles, *edition.venue.former_titles))
    is_new_title = answers["title"] not in ("", *listed)
    lessons = []

    def teach(field: str, mentions: Sequence[Mention[Any]]) -> Choice[Any] | None:
        right = [mention.key == answers.get(field) for mention in mentions]
        if mentions:
            clues = [mention.clues for mention in mentions]
            emphasis = _NEW_TITLE_EMPHASIS if field == "title" and is_new_title else 1
            lessons.append(Lesson(field, edition.venue.id, clues, right, weight * emphasis))
        chosen = [mention for mention in mentions if mention.key == answers.get(field)]
        return Choice(chosen, 1.0) if chosen else None

    read_fields(Context(Document(edition.page, edition.label["year"]), hints), teach)
    return lessons


def _answers(label: Mapping[str, Any]) -> Iterator[tuple[str, Hashable]]:
    yield "ordinal", label["ordinal"]
    yield "acronym", squeeze(label["acronym"] or "")
    yield "title", title_key(label["title"] or "")
    yield "place", squeeze(label["city"]) if label["city"] else label["country"]
    if label["start_date"]:
        days = label["start_date"], label["end_date"] or label["start_date"]
        yield "dates", tuple(map(date.fromisoformat, days))


def fit(lessons: Iterable[Lesson]) -> Weights:
    by_field = defaultdict(list)
    for lesson in lessons:
        by_field[lesson.field].append(lesson)
    return {field: _fit_field(group) for field, group in by_field.items()}


def _fit_field(lessons: list[Lesson]) -> dict[str, float]:
    """Maximise the probability of the right value, or of silence where no mention is right."""
    names = _common_clues(lessons)
    matrix = _matrix(lessons, names)
    owner = np.repeat(np.arange(len(lessons)), [len(lesson.right) for lesson in lessons])
    right = np.concatenate([lesson.right for lesson in lessons])
    silent = np.array([not any(lesson.right) for lesson in lessons])
    importance = np.array([lesson.weight for lesson in lessons])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(np.clip(matrix @ weights, -50, 50))
        total = 1 + np.bincount(owner, odds)
        wanted = silent + np.bincount(owner, odds * right)
        slopes = importance[owner] * odds * (1 / total[owner] - right / wanted[owner])
        value = importance @ np.log(total / wanted) + _PENALTY * weights @ weights
        return value, matrix.T @ slopes + 2 * _PENALTY * weights

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(names, fitted, strict=True)}


def _common_clues(lessons: list[Lesson]) -> list[str]:
    venues = defaultdict(set)
    for lesson in lessons:
        for clue in set().union(*lesson.clues):
            venues[clue].add(lesson.venue_id)
    return sorted(clue for clue, seen in venues.items() if len(seen) >= _LEAST_VENUES)


def _matrix(lessons: list[Lesson], names: list[str]) -> Any:
    column = {name: index for index, name in enumerate(names)}
    rows = [[column[c] for c in clues if c in column] for x in lessons for clues in x.clues]
    columns, starts = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    return csr_matrix((np.ones(len(columns)), columns, starts), (len(rows), len(names)))
