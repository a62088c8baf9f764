"""Refit venuecrawler/extract/data/weights.json: train_reader.py CORPUS_DIR."""

import argparse
import json
from pathlib import Path

from icnde.files import read_records
from venuecrawler.extract.choice import WEIGHTS_FILE, WEIGHTS_VERSION
from venuecrawler.training.corpus import load_corpus
from venuecrawler.training.reader import fit, labelled_editions, lessons_from


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    folder = parser.parse_args().corpus
    editions = labelled_editions(load_corpus(folder), read_records(folder / "editions.jsonl"))
    model = {"version": WEIGHTS_VERSION, "weights": fit(lessons_from(editions))}
    WEIGHTS_FILE.write_text(json.dumps(model, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
