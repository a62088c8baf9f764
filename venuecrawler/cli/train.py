"""`venuecrawler train`: fit the classifiers, and print how they do on venues they have not seen."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "corpus",
        type=Path,
        metavar="CORPUS_DIR",
        help="a folder with authority.xml, pages.warc.gz, labels.jsonl and editions.jsonl",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="MODEL",
        required=True,
        help="the folder for the weights",
    )


def run(args: Namespace) -> None:
    from venuecrawler.classify.corpus import load_corpus
    from venuecrawler.classify.evaluation import Evaluation
    from venuecrawler.classify.genre import VARIANTS, GenreModel, save_models
    from venuecrawler.classify.ranker.training import RankerTraining
    from venuecrawler.classify.tables import thesis_tables

    corpus = load_corpus(args.corpus)
    print(f"Read {len(corpus.pages)} pages and {len(corpus.official)} editions.", file=sys.stderr)
    evaluation = Evaluation(corpus)
    args.output.mkdir(parents=True, exist_ok=True)
    save_models([evaluation.train(variant) for variant in VARIANTS], args.output)
    training = RankerTraining(corpus, evaluation)
    training.fit(GenreModel.load(args.output)).save(args.output)
    print(f"Wrote the weights to {args.output}. Cross-validating.", file=sys.stderr)
    for table in thesis_tables(evaluation):
        print(table, flush=True)
    print(training.summary())
