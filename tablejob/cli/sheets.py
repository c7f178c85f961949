"""`tablejob evaluate sheets` and `tablejob train sheets`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from tablejob.cli import options
from tablejob.cli.text import aligned, counted, printable
from tablejob.cli.train import model_output
from tablejob.errors import UsageError
from tablejob.sheets import DETECTORS, check_detector, model_file
from tablejob.sheets.sheet_model import SheetModel
from tablejob.training.sheets import scoring
from tablejob.training.sheets.labelled import (
    LabelledSheet,
    digest_of,
    holds_pages,
    labelled_sheets,
    tables_of_pages,
)
from tablejob.training.sheets.pieces import Piece, pieces_of
from tablejob.training.sheets.scoring import OVERLAP, SheetOutcome
from tablejob.training.sheets.training import fit, training_examples

_HEADER = ("set", "detector", "sheets", "recall", "precision", "F1", "exact F1", "H", "D", "N")
_FOLDS = 5
_COMPOSED = "composed"

_sets = click.argument(
    "paths", metavar="SET...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)


@click.command("sheets")
@_sets
@click.option("--sheet-detector", "names", metavar="NAME", multiple=True, help="[default: all]")
@click.option(
    "--folds",
    type=click.IntRange(0),
    help=f"0 scores the model as it stands.  [default: {_FOLDS} on its own training data, else 0]",
)
@click.option("--seed", type=int, metavar="S", help="Of folds and composed sheets.  [default: 0]")
@click.option("--composed", is_flag=True, help="Also score busy sheets pasted from these tables.")
@click.option("--by-site", is_flag=True, help="Also show each publisher's figures.")
@click.option("--mistakes", is_flag=True, help="List each sheet whose ranges are not exact.")
@options.configuration
def evaluate(
    paths: Sequence[Path],
    names: Sequence[str],
    folds: int | None,
    composed: bool,
    by_site: bool,
    mistakes: bool,
    **flags: Any,
) -> None:
    """Score the sheet detectors: F1 of ranges at overlap 0.9 and exact, and of row roles.

    A SET is a folder of workbooks with a labels.jsonl. With folds, the models are trained anew
    without the publishers that they are scored on; a SET of pages then adds to the training only.
    """
    settings = options.settings_from(flags)
    for name in names:
        check_detector(name)
    sets, from_pages = _read(paths)
    model = SheetModel.load(model_file(settings.sheet_model))
    seen = [path for path in sets if digest_of(path) in model.trained_on]
    named = [(path.resolve().name, sheet) for path, sheets in sets.items() for sheet in sheets]
    if folds is None:
        folds = min(_FOLDS, len({sheet.site for _, sheet in named})) if seen else 0
    plan = [(list(range(len(named))), model)]
    rounds = scoring.held_out([s for _, s in named], from_pages, folds, settings.seed)
    outcomes: dict[tuple[str, str], list[SheetOutcome]] = defaultdict(list)
    for numbers, trained in rounds if folds else plan:
        scored = [named[number] for number in numbers]
        if composed:
            busy = scoring.composed_of([sheet for _, sheet in scored], settings.seed)
            scored += [(_COMPOSED, sheet) for sheet in busy]
        for detector in dict.fromkeys(names or DETECTORS):
            for name, sheet in scored:
                outcomes[name, detector].append(scoring.outcome_of(sheet, trained, detector))
    lines = aligned([_HEADER, *_figures(outcomes, by_site)], right_from=2)
    lines += ["", *_method(folds, settings.sheet_model, seen)]
    click.echo("\n".join([*lines, *(_mistakes(outcomes) if mistakes else ())]))


@click.command("sheets")
@_sets
@model_output
@click.option("--seed", default=0, metavar="S", show_default=True, help="Of the composed sheets.")
def train(paths: Sequence[Path], output: str | None, seed: int) -> None:
    """Train the sheet detectors and their row roles. The setting sheet_model selects FILE.

    A SET is a folder of workbooks with a labels.jsonl. One of pages with labelled rows adds its
    tables to the sheets that are composed for training.
    """
    if output and not Path(output).parent.is_dir():
        raise UsageError(f"Cannot write the model {output}: its folder does not exist.")
    sets, from_pages = _read(paths)
    sheets = [sheet for some in sets.values() for sheet in some]
    content = fit([training_examples(sheets, from_pages, seed)], list(map(digest_of, sets)))
    sources = f"{counted(len(sheets), 'sheet')} and {counted(len(from_pages), 'table')} of pages"
    click.echo(f"Wrote {model_file(output).save(content)}, from {sources}.")


def _read(paths: Sequence[Path]) -> tuple[dict[Path, list[LabelledSheet]], list[Piece]]:
    of_pages = [path for path in dict.fromkeys(paths) if holds_pages(path)]
    sets = {path: labelled_sheets(path) for path in paths if path not in of_pages}
    if not sets:
        raise UsageError("Name at least one SET of workbooks; these hold only pages.")
    tables = (table for path in of_pages for table in tables_of_pages(path))
    return sets, [piece for table in tables for piece in pieces_of(table)]


def _figures(
    outcomes: dict[tuple[str, str], list[SheetOutcome]], by_site: bool
) -> Iterator[list[str]]:
    for (name, detector), some in sorted(outcomes.items(), key=lambda e: e[0][0] == _COMPOSED):
        yield [name, detector, *_scores(some)]
        sites = {outcome.truth.site for outcome in some} - {_COMPOSED} if by_site else ()
        for site in sorted(sites):
            yield [f"  {site}", detector, *_scores([o for o in some if o.truth.site == site])]


def _scores(outcomes: Sequence[SheetOutcome]) -> list[str]:
    near, exact = (scoring.range_score(outcomes, least) for least in (OVERLAP, 1))
    ranges = (f"{figure:.1f}" for figure in (near.recall, near.precision, near.f(), exact.f()))
    roles = (f"{s.f():.1f}" if any(s) else "-" for s in scoring.role_scores(outcomes).values())
    return [f"{len(outcomes):,}", *ranges, *roles]


def _method(folds: int, model: str | None, seen: Sequence[Path]) -> Iterator[str]:
    yield f"Recall, precision and F1 are of ranges at overlap {OVERLAP}; H, D and N are F1 of rows."
    if folds:
        yield f"Models were trained anew, in {folds} folds grouped by site."
        return
    yield f"Scored with {model or 'the shipped model'}."
    for path in seen:
        yield f"Warning: {path} is this model's own training data, so its figures are too high."


def _mistakes(outcomes: dict[tuple[str, str], list[SheetOutcome]]) -> Iterator[str]:
    for (name, detector), some in outcomes.items():
        for truth, ranges, _ in some if name != _COMPOSED else ():
            if set(ranges) != set(truth.tables):
                true, found = (" ".join(a.name for a in sorted(s)) for s in (truth.tables, ranges))
                place = " ".join(filter(None, (truth.file, truth.sheet.name)))
                yield printable(f"{detector}, {place}: {found or 'none'}, not {true or 'none'}")
