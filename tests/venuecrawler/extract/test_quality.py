"""The reader's floors, on venues that its weights were not fitted on."""

import json
import subprocess
import sys
import zlib
from dataclasses import asdict

from icnde.files import write_records
from venuecrawler.extract.choice import by_field
from venuecrawler.extract.edition import read_edition
from venuecrawler.training.corpus import load_corpus
from venuecrawler.training.reader import examples_from, fit, labelled_editions


def is_held_out(edition):
    return zlib.crc32(edition.venue.id.encode()) % 3 == 0


def test_floors(shared, tmp_path):
    folder = shared / "venues"
    editions = labelled_editions(load_corpus(folder), folder)
    refitted = by_field(fit(examples_from([e for e in editions if not is_held_out(e)])))
    # The shipped weights are scored too, so that a clue cannot change without a refit.
    for weights in (refitted, None):
        records = [
            asdict(read_edition(e.page, e.label["year"], e.venue, weights))
            | {"url": e.label["urls"][0]}
            for e in filter(is_held_out, editions)
        ]
        write_records(records, output := tmp_path / "editions.jsonl")
        scorer = [sys.executable, shared / "bench" / "score_editions.py"]
        figures = json.loads(subprocess.check_output([*scorer, folder, output, "--web", "easy"]))
        assert figures["fields"]["all"]["right"] >= 0.96
        assert figures["fields"]["all"]["wrong"] <= 0.025
        assert figures["fields"]["new_title"]["right"] >= 0.75
        assert figures["unstated"] <= 0.18
