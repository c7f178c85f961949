"""`tablejob evaluate structure` and `tablejob train structure`."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from tablejob.cli.text import aligned, counted
from tablejob.cli.train import model_output
from tablejob.errors import UsageError
from tablejob.structure.structure_model import load_model
from tablejob.training import structure, structure_sets
from tablejob.training.structure_sets import Example

_SETS = click.argument(
    "sets",
    metavar="SET...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)


@click.command("structure")
@_SETS
@click.option(
    "--folds", type=int, help="Train and test in so many folds, grouped by site.  [default: 5]"
)
@click.option("--seed", default=0, show_default=True, help="Of the folds.")
@click.option("--shipped", is_flag=True, help="Score the shipped model, on sets new to it.")
@click.option("--model", metavar="FILE", help="Score this model, on sets new to it.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def evaluate(
    sets: Sequence[Path],
    folds: int | None,
    seed: int,
    shipped: bool,
    model: str | None,
    as_json: bool,
) -> None:
    """Score row roles and kinds. A SET is a folder of archives with a labels.jsonl."""
    if sum((folds is not None, shipped, model is not None)) > 1:
        raise UsageError("Give only one of --folds, --shipped and --model.")
    fixed = load_model(model) if shipped or model else None
    examples = _read(sets)
    if fixed:
        results = [[(each, each.described(fixed)) for each in examples]]
        method = f"by {model or 'the shipped model'}"
    else:
        results = structure.cross_validated(examples, 5 if folds is None else folds, seed)
        method = f"by {len(results)} folds grouped by site"
    scores = structure.scores(results)
    click.echo(json.dumps(scores, indent=2) if as_json else "\n".join(_report(scores, method)))


@click.command("structure")
@_SETS
@model_output
def train(sets: Sequence[Path], output: str | None) -> None:
    """Train the model of row roles and kinds. Use your own by the setting structure_model."""
    examples = _read(sets)
    path = structure_sets.train(examples).save(output)
    rows = sum(role is not None for each in examples for role in each.roles)
    click.echo(f"Trained on {counted(rows, 'row')} of {counted(len(examples), 'table')}: {path}")


def _read(sets: Sequence[Path]) -> list[Example]:
    return [each for folder in dict.fromkeys(sets) for each in structure_sets.read_examples(folder)]


def _report(scores: Mapping[str, Mapping[str, Any]], method: str) -> Iterator[str]:
    for name, found in scores.items():
        size = f"{counted(found['tables'], 'table')} of {counted(found['sites'], 'site')}"
        yield f"{name}: {size}, {method}"
        for part, noun in (("roles", "row"), ("kinds", "table")):
            if figures := found.get(part):
                count = counted(figures["count"], noun)
                yield f"  {part}: {figures['right']:.1f}% right of {count}"
                yield from (f"    {line}" for line in _details(figures))
        yield ""


def _details(figures: Mapping[str, Any]) -> list[str]:
    """A line for each true class: its scores, what was found for it, and its F1 in each fold."""
    folds = figures["folds"] if len(figures.get("folds", ())) > 1 else []
    rows: list[list[str]] = []
    for name, found in figures.get("classes", {}).items():
        if not rows:
            head = ["", "precision", "recall", "F1", *(f"as {n}" for n in found["confusion"])]
            rows.append(head + [f"fold {number}" for number in range(1, len(folds) + 1)])
        rows.append(
            [
                name,
                *(f"{found[key]:.1f}" for key in ("precision", "recall", "f1")),
                *(f"{count:,}" for count in found["confusion"].values()),
                *(f"{fold[name]:.1f}" if name in fold else "-" for fold in folds),
            ]
        )
    return aligned(rows, right_from=1)
