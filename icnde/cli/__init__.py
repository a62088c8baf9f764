"""The `icnde` command."""

from collections.abc import Sequence

from icnde.cli.dispatch import dispatch

COMMANDS = {
    "clean": "Strip labels and other noise from scraped records.",
    "extract": "Turn template pages into records.",
    "evaluate": "Score records against a ground truth.",
}


def main(argv: Sequence[str] | None = None) -> int:
    return dispatch("icnde", "Extract and clean records with no rules to write.", COMMANDS, argv)
