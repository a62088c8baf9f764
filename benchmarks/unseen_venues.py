"""The default crawl with each venue judged by a ranker that was not trained on it."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from replayed import CORPUS, crawl, figures, replayed_web

from venuecrawler.classify.genre import save_models
from venuecrawler.training.corpus import load_corpus
from venuecrawler.training.evaluation import Evaluation
from venuecrawler.training.ranker import RankerTraining


def main():
    corpus = load_corpus(CORPUS)
    training = RankerTraining(corpus, Evaluation(corpus))
    with TemporaryDirectory() as scratch:
        folds = []
        for fold, ranker in enumerate(training.fold_rankers()):
            (model := Path(scratch, str(fold))).mkdir()
            ranker.save(model)
            save_models([ranker.genre], model)
            folds.append(
                (model, ",".join(v.id for v in corpus.venues if training.fold_of[v.id] == fold))
            )
        for kind in ("hard", "easy"):
            with replayed_web(kind) as proxy:
                crawls = (crawl(proxy, model / kind, model=model, only=ids) for model, ids in folds)
                errors = []
                result = figures([record for records in crawls for record in records], kind, errors)
            print(*(errors if "--errors" in sys.argv else []), kind, json.dumps(result), sep="\n")


if __name__ == "__main__":
    main()
