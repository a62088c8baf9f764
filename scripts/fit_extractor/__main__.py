"""Fit the default extractor's weights, or cross-validate them by site.

    python -m scripts.fit_extractor SITES_DIR SWDE_DIR [--folds N] [--set-aside]

SITES_DIR and SWDE_DIR are the unpacked `pages.tar.xz` of ../shared/sites and ../shared/swde. The
weights are fitted on three quarters of those sites and on the invented sites of the tests, and
written to icnde/extractors/weights.json. `--folds` prints the figures of sites left out in turn,
and `--set-aside` those of the quarter that is never fitted on.
"""

import argparse
import gc
import json
import logging
from pathlib import Path

from icnde.extractors import weights
from scripts.fit_extractor.choices import MODELS, fit_models
from scripts.fit_extractor.figures import figures, report
from scripts.fit_extractor.labelled import invented_sites, modern_sites, swde_sites


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sites", type=Path)
    parser.add_argument("swde", type=Path)
    parser.add_argument("--folds", type=int, default=0)
    parser.add_argument("--set-aside", action="store_true")
    parser.add_argument(
        "--only", nargs="+", choices=MODELS, help="keep the other models as they are"
    )
    args = parser.parse_args()
    logging.disable()
    gc.set_threshold(200_000)
    real = [*modern_sites(args.sites), *swde_sites(args.swde)]
    fitted = sorted((s for s in real if not s.is_set_aside), key=lambda s: (s.source, s.kind))
    invented = list(invented_sites())
    if args.set_aside:
        report([figures(site) for site in real if site.is_set_aside])
    elif args.folds:
        scores = []
        for fold in range(args.folds):
            left_out = fitted[fold :: args.folds]
            fit_models([site for site in fitted if site not in left_out] + invented, args.only)
            scores += map(figures, left_out)
        report(scores)
    else:
        fit_models(fitted + invented, args.only)
        document = {"version": 1, "models": weights.models()}
        weights.FILE.write_text(json.dumps(document, indent=1) + "\n")


if __name__ == "__main__":
    main()
