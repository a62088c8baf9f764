"""Turn labelled editions into examples for the reader, and fit it to them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import compress
from math import sqrt
from pathlib import Path
from random import Random
from typing import Any

from icnde.errors import InputError
from icnde.files import read_records
from venuecrawler.extract.choice import MODEL, Choice, Mention
from venuecrawler.extract.document import document_of
from venuecrawler.extract.fields.context import Context, subject
from venuecrawler.extract.fields.reading import read_fields
from venuecrawler.extract.fields.title import wording
from venuecrawler.extract.subpages import kind_of
from venuecrawler.items import Venue
from venuecrawler.names.folding import squeeze
from venuecrawler.page import Page
from venuecrawler.training.clues import LEAST_VENUES, Example, fit
from venuecrawler.training.corpus import Corpus
from venuecrawler.training.invented import FACTS, invented_editions
from venuecrawler.training.job import Job

# Finding names that the list lacks is the point, and the corpus has few.
_NEW_TITLE_EMPHASIS = 3
# A crawl mostly has the venue's names and the whole page, so other readings count for less.
_SHARE_OF_POORER_HINTS = 0.4
_SHARE_OF_OPENINGS = 0.2
_SHARE_OF_SINGLE_MENTIONS = 0.15
_SHARE_OF_SILENCES = 0.3
_READ_ON_SUBPAGES = {"dates": "start_date", "place": "city"}


@dataclass(frozen=True, slots=True)
class Labelled:
    page: Page
    venue: Venue
    #: A line of editions.jsonl.
    label: Mapping[str, Any]
    subpages: Sequence[Page] = ()


def train(job: Job) -> Iterator[str]:
    """Fit the reader, if enough venues' editions are labelled with their facts."""
    folders = zip(job.corpora, job.having("editions.jsonl"), strict=True)
    editions = [each for corpus, folder in folders for each in labelled_editions(corpus, folder)]
    if len({edition.venue.id for edition in editions}) < LEAST_VENUES:
        yield f"The reader is left as it is: fewer than {LEAST_VENUES} venues have labelled facts."
        return
    MODEL.save(fit(examples_from(editions)), job.model)
    yield f"The reader was fitted to {len(editions)} editions."


def labelled_editions(corpus: Corpus, folder: Path) -> list[Labelled]:
    """Return the editions whose home page is saved and whose line states facts."""
    venues = {venue.id: venue for venue in corpus.venues}
    pages = {saved.url: saved.page for saved in corpus.pages}
    subpages = defaultdict(list)
    for saved in corpus.pages:
        if saved.kind == "subpage":
            subpages[saved.series, saved.year].append(saved.page)
    editions = []
    for line in read_records(file := folder / "editions.jsonl"):
        urls = line["urls"] if isinstance(line["urls"], list) else [line["urls"]]
        if urls[0] in pages and any(map(line.get, FACTS)):
            label = {**dict.fromkeys(FACTS), **line, "year": int(float(str(line["year"])))}
            try:
                dict(_answers(label))
            except (ValueError, TypeError, AttributeError) as error:
                raise InputError(f"{file}: the facts of {urls[0]} are faulty: {error}") from error
            venue = venues[str(line["venue_id"])]
            editions.append(
                Labelled(pages[urls[0]], venue, label, subpages[venue.id, label["year"]])
            )
    return editions


def examples_from(editions: Sequence[Labelled]) -> list[Example]:
    """Return examples of these pages and the invented ones, each read with and without names."""
    editions = [*editions, *(Labelled(*each) for each in invented_editions())]
    sizes = Counter(edition.venue.id for edition in editions)
    examples: list[Example] = []
    for edition in editions:
        venue = edition.venue
        # The editions of a series share a template, so they are not independent witnesses.
        weight = 1 / sqrt(sizes[venue.id])
        examples += _examples(edition, venue, weight)
        untitled = replace(venue, titles=(), former_titles=())
        for hints in (replace(untitled, titles=(_renamed(edition),)), untitled, None):
            examples += _examples(edition, hints, weight * _SHARE_OF_POORER_HINTS)
        for page in _openings(edition.page):
            # The label was chosen from the whole page, and a part of it may rightly say otherwise.
            short = _examples(replace(edition, page=page), None, weight * _SHARE_OF_OPENINGS)
            examples += [x for x in short if any(x.right) or x.field in ("dates", "place")]
        for page in edition.subpages:
            if (kind := kind_of(page)) != "other":
                inner = _examples(
                    replace(edition, page=page), venue, weight * _SHARE_OF_POORER_HINTS, kind
                )
                # A null label speaks of the home page alone.
                examples += [
                    x for x in inner if edition.label.get(_READ_ON_SUBPAGES.get(x.field, ""))
                ]
    chance = Random(0)
    return examples + [each for example in examples for each in _thinned(example, chance)]


def _thinned(example: Example, chance: Random) -> Iterator[Example]:
    """Yield the example as if the page stated its value only once, and as if it did not at all."""
    right = list(compress(example.clues, example.right))
    wrong = [
        clues for clues, is_right in zip(example.clues, example.right, strict=True) if not is_right
    ]
    if len(right) > 1:
        clues, weight = [chance.choice(right), *wrong], example.weight * _SHARE_OF_SINGLE_MENTIONS
        yield replace(example, clues=clues, right=[True] + [False] * len(wrong), weight=weight)
    # Another wording of a name is no false statement, so silence is not taught for names.
    if right and wrong and example.field not in ("acronym", "title"):
        weight = example.weight * _SHARE_OF_SILENCES
        yield replace(example, clues=wrong, right=[False] * len(wrong), weight=weight)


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


def _examples(
    edition: Labelled, hints: Venue | None, weight: float, subpage: str = ""
) -> list[Example]:
    answers = dict(_answers(edition.label))
    listed = map(wording, (*edition.venue.titles, *edition.venue.former_titles))
    is_new_title = answers["title"] not in ("", *listed)
    subjects = set(map(subject, edition.venue.titles))
    examples = []

    def note(field: str, mentions: Sequence[Mention[Any]]) -> Choice[Any] | None:
        answer = answers.get(field)
        if field == "place":
            answer = next(
                (m.key for m in mentions if squeeze(m.value.city or "") == answer), answer
            )
        right = [mention.key == answer for mention in mentions]
        # Labels differ on whether a listed subject with no event word is a title.
        is_moot = (
            field == "title"
            and not answers["title"]
            and any(subject(m.value) in subjects for m in mentions)
        )
        if mentions and not is_moot:
            clues = [mention.clues for mention in mentions]
            emphasis = _NEW_TITLE_EMPHASIS if field == "title" and is_new_title else 1
            examples.append(Example(field, edition.venue.id, clues, right, weight * emphasis))
        chosen = list(compress(mentions, right))
        return Choice(chosen, 1) if chosen else None

    read_fields(Context(document_of(edition.page, edition.label["year"]), hints, subpage), note)
    return examples


def _answers(label: Mapping[str, Any]) -> Iterator[tuple[str, Hashable]]:
    yield "ordinal", int(label["ordinal"] or 0)
    yield "acronym", squeeze(label["acronym"] or "")
    yield "title", wording(label["title"] or "")
    yield "place", squeeze(label["city"]) if label["city"] else label["country"]
    if label["start_date"]:
        days = label["start_date"], label["end_date"] or label["start_date"]
        yield "dates", tuple(map(date.fromisoformat, days))
