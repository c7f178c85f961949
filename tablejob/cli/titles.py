"""`tablejob train titles` and `tablejob evaluate titles`."""

from collections.abc import Sequence
from pathlib import Path

import click

from tablejob.html.ranking import MODEL_FILE
from tablejob.training.title_scores import cross_validated
from tablejob.training.title_sets import read_titled
from tablejob.training.title_weights import fit_weights

_SETS = click.argument(
    "sets", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)


@click.command("titles")
@_SETS
def train(sets: Sequence[Path]) -> None:
    """Replace the shipped weights of titles. A SET is a folder of archives with labels."""
    tables = [table for folder in sets for table in read_titled(folder)]
    path = MODEL_FILE.save({"weights": fit_weights(tables)})
    click.echo(f"Trained on {len(tables):,} tables: {path}")


@click.command("titles")
@_SETS
@click.option("--seed", default=0, show_default=True, help="Of the folds.")
def evaluate(sets: Sequence[Path], seed: int) -> None:
    """Score titles in five folds, grouped by site. A SET is a folder of archives with labels."""
    for folder, right in zip(
        sets, cross_validated(list(map(read_titled, sets)), seed), strict=True
    ):
        click.echo(
            f"{folder}: {sum(right):,} of {len(right):,} right ({sum(right) / len(right):.1%})"
        )
