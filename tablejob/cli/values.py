"""`tablejob evaluate values`."""

import json
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import click

from tablejob.cli.text import aligned
from tablejob.errors import UsageError
from tablejob.training import value_scores
from tablejob.training.labelled import read_labels
from tablejob.training.title_scores import score_titles
from tablejob.training.value_scores import Share

_SCORERS = {
    "numbers": value_scores.score_numbers,
    "texts": value_scores.score_texts,
    "sheet": value_scores.score_stored,
}


@click.command("values")
@click.argument(
    "sets",
    metavar="SET...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def evaluate(sets: Sequence[Path], as_json: bool) -> None:
    """Score the tidy view and the titles.

    A SET is a folder with a labels.jsonl that gives the numbers of rows, clean texts, titles, or
    the rows of data in workbooks.
    """
    scores = {folder.resolve().name: _scores(folder) for folder in sets}
    if as_json:
        plain = {
            name: {what: share._asdict() for what, share in own.items()}
            for name, own in scores.items()
        }
        click.echo(json.dumps(plain, indent=2))
        return
    rows = [
        [name, what, f"{right / (of or 1):.2%}", f"{right:,} of {of:,}"]
        for name, own in scores.items()
        for what, (right, of) in own.items()
    ]
    click.echo("\n".join(aligned(rows, right_from=2)))


def _scores(folder: Path) -> dict[str, Share]:
    keys = {key for label in read_labels(folder, ()) for key in label}
    if "sheet" in keys and not find_spec("python_calamine"):
        raise UsageError("Workbooks are scored against python-calamine; install tablejob[train].")
    scores = {
        what: share
        for key in _SCORERS
        if key in keys
        for what, share in _SCORERS[key](folder).items()
    }
    if "title" in keys or (folder / "titles.jsonl").exists():
        scores["titles that are right"] = Share(*score_titles(folder))
    if not scores:
        raise UsageError(f"No label in {folder} has numbers, texts, a title or a sheet.")
    return scores
