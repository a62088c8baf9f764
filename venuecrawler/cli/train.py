"""`venuecrawler train`: fit the classifiers, and print how they do on venues they have not seen."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from icnde.terminal import say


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
    from venuecrawler.classify.genre import VARIANTS, GenreModel, save_models
    from venuecrawler.training.corpus import load_corpus
    from venuecrawler.training.evaluation import Evaluation
    from venuecrawler.training.ranker import RankerTraining
    from venuecrawler.training.tables import thesis_tables

    corpus = load_corpus(args.corpus)
    say(f"Read {len(corpus.pages)} pages and {len(corpus.official)} editions.")
    evaluation = Evaluation(corpus)
    args.output.mkdir(parents=True, exist_ok=True)
    save_models([evaluation.train(variant) for variant in VARIANTS], args.output)
    training = RankerTraining(corpus, evaluation)
    training.fit(GenreModel.load(args.output)).save(args.output)
    say(f"Wrote the weights to {args.output}. Cross-validating.")
    for table in thesis_tables(evaluation):
        print(table, flush=True)
    print(training.summary())
