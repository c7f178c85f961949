"""`tablejob evaluate detection` and `tablejob train detection`."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import click

from tablejob.cli import options
from tablejob.cli.text import aligned, counted, printable
from tablejob.cli.train import model_output
from tablejob.detect.detectors import NAMES, TRAINED, check_name
from tablejob.detect.trained import model_file
from tablejob.errors import UsageError
from tablejob.settings import Settings
from tablejob.training.detection import scoring
from tablejob.training.detection.scoring import Folds, Outcome, PageResult
from tablejob.training.detection.sets import LabelledPage, LabelledSet, read_set
from tablejob.training.detection.training import train_model

_HEADER = ("set", "detector", "tables", "recall", "precision", "F1", "F0.5", "F2", "ms/page")
_THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)

_sets = click.argument(
    "paths", metavar="SET...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)


@click.command("detection")
@_sets
@click.option("--detector", "names", metavar="NAME", multiple=True, help="[default: every one]")
@click.option("--folds", default=10, show_default=True, help="0 scores the model as it stands.")
@click.option("--group-by", type=click.Choice(["site", "table"]), default="site", show_default=True)
@click.option("--seed", type=int, metavar="S", help="Of the folds.  [default: 0]")
@click.option("--min-score", type=float, metavar="0..1", help="[default: 0.5]")
@click.option("--mistakes", is_flag=True, help="List each table that was judged wrongly.")
@click.option("--thresholds", is_flag=True, help="Show what other values of --min-score give.")
@options.configuration
def evaluate(
    paths: Sequence[Path],
    names: Sequence[str],
    folds: int,
    group_by: str,
    mistakes: bool,
    thresholds: bool,
    **flags: Any,
) -> None:
    """Score table detectors on labelled leaf tables.

    A SET is a folder of archives with a labels.jsonl, or Wang and Hu's pages as published. A
    detector that learns is trained anew for each fold, on all the sets together, unless the
    setting detector_model names a model to score.
    """
    settings = options.settings_from(flags)
    for name in names:
        check_name(name)
    sets = [read_set(path, settings) for path in paths]
    plan = Folds(0 if settings.detector_model else folds, group_by, settings.seed)
    lines: list[Sequence[str]] = [_HEADER]
    notes = []
    for name in dict.fromkeys(names or NAMES):
        for each, results in _results(sets, settings.replace(detector=name), plan):
            outcomes, title = scoring.outcomes_in(results), f"{name} on {each.name}"
            lines.append((each.name, name, *_figures(results)))
            if thresholds and name in TRAINED:
                notes += ["", f"Thresholds of {title}:", *_thresholds(outcomes)]
            if mistakes:
                notes += ["", f"Mistakes of {title}:", *_mistakes(each, outcomes, settings)]
    method = _method(sets, settings, plan) if set(names or NAMES) & set(TRAINED) else []
    click.echo("\n".join([*aligned(lines, right_from=2), *method, *notes]))


@click.command("detection")
@_sets
@model_output
@options.configuration
def train(paths: Sequence[Path], output: str | None, **flags: Any) -> None:
    """Train the detectors `learned` and `layout-tree`. The setting detector_model selects FILE.

    A SET is a folder of archives with a labels.jsonl, or Wang and Hu's pages as published.
    """
    settings = options.settings_from(flags)
    if output and not Path(output).parent.is_dir():
        raise UsageError(f"Cannot write the model {output}: its folder does not exist.")
    pages = [page for path in paths for page in read_set(path, settings).pages]
    written = model_file(output).save(train_model(pages, settings))
    tables = counted(sum(len(page.genuine) for page in pages), "labelled table")
    click.echo(f"Wrote {written}, from {tables} on {counted(len(pages), 'page')}.")


def _results(
    sets: Sequence[LabelledSet], settings: Settings, folds: Folds
) -> list[tuple[LabelledSet, list[PageResult]]]:
    pages = [page for each in sets for page in each.pages]
    if folds.number and settings.detector in TRAINED:
        results = iter(scoring.cross_validated(pages, settings, folds))
    else:
        results = iter(scoring.judged(pages, settings))
    return [(each, list(islice(results, len(each.pages)))) for each in sets]


def _figures(results: Sequence[PageResult]) -> list[str]:
    outcomes = scoring.outcomes_in(results)
    score = scoring.score_of(outcomes)
    milliseconds = 1000 * sum(result.seconds for result in results) / len(results)
    figures = (score.recall, score.precision, score.f(), score.f(0.5), score.f(2), milliseconds)
    return [f"{len(outcomes):,}", *(f"{figure:.2f}" for figure in figures)]


def _method(sets: Sequence[LabelledSet], settings: Settings, folds: Folds) -> list[str]:
    if folds.number:
        return ["", f"Models were trained anew, in {folds.number} folds grouped by {folds.by}."]
    lines = ["", f"Scored with {settings.detector_model or 'the shipped model'}."]
    for each in sets:
        if seen := scoring.pages_seen_in_training(each.pages, settings):
            lines.append(
                f"Warning: {seen:,} of {counted(len(each.pages), 'page')} in {each.name} are this "
                "model's own training data, so its figures there are too high."
            )
    return lines


def _thresholds(outcomes: Sequence[Outcome]) -> list[str]:
    """Beside each threshold, how true the scores from there up to the next one are."""
    lines = [["min_score", "recall", "precision", "F1", "up to next", "mean score", "genuine"]]
    for least, following in pairwise((*_THRESHOLDS, 2)):
        score = scoring.score_from(outcomes, least)
        band = [outcome for outcome in outcomes if least <= outcome.score < following]
        sums = sum(each.score for each in band), sum(each.labelled_genuine for each in band)
        figures = [f"{figure:.2f}" for figure in (least, score.recall, score.precision, score.f())]
        means = [f"{total / len(band):.2f}" if band else "-" for total in sums]
        lines.append([*figures, f"{len(band):,}", *means])
    return aligned(lines, right_from=0)


def _mistakes(each: LabelledSet, outcomes: Sequence[Outcome], settings: Settings) -> Iterator[str]:
    pages: dict[str, LabelledPage] = {page.url: page for page in each.pages}
    for url, index, genuine, score, reason in (found for found in outcomes if found.is_mistake):
        what = f"missed ({reason})" if genuine else "false alarm"
        yield printable(f"{what}, score {score:.2f}: table {index} of {url}")
        grid = pages[url].tables(settings)[index].grid(settings.max_slots)
        shown = [grid.row_texts(row)[:6] for row in range(min(grid.n_rows, 3))]
        yield from (f"  | {line}" for line in aligned(shown, 24))
