"""Refit venuecrawler/extract/data/weights.json: train_reader.py CORPUS_DIR."""

import argparse
import json
from pathlib import Path

from icnde.files import read_records
from venuecrawler.classify.corpus import load_corpus
from venuecrawler.extract.choice import WEIGHTS_FILE, WEIGHTS_VERSION
from venuecrawler.extract.training import Labelled, fit, lessons_from


def labelled_editions(folder: Path) -> list[Labelled]:
    corpus = load_corpus(folder)
    venues = {venue.id: venue for venue in corpus.venues}
    pages = {page.url: page.page for page in corpus.pages}
    return [
        Labelled(pages[label["urls"][0]], venues[label["venue_id"]], label)
        for label in read_records(folder / "editions.jsonl")
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    weights = fit(lessons_from(labelled_editions(parser.parse_args().corpus)))
    model = {"version": WEIGHTS_VERSION, "weights": weights}
    WEIGHTS_FILE.write_text(json.dumps(model, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
