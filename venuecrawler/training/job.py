"""One run of `venuecrawler train`: the labelled folders, and the weights fitted so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from venuecrawler.training.corpus import Corpus, load_corpus


@dataclass
class Job:
    """What each step of training is given."""

    folders: Sequence[Path]
    #: Where a step saves its weights, and loads those of the steps before it.
    model: Path

    def having(self, file: str) -> list[Path]:
        """Return the folders that hold a file of this name."""
        return [folder for folder in self.folders if (folder / file).is_file()]

    @cached_property
    def corpora(self) -> list[Corpus]:
        """The folders of labelled editions, each loaded once for all steps."""
        return [load_corpus(folder) for folder in self.having("editions.jsonl")]
