"""Score titles by folds: each table's is chosen with weights that saw nothing of its site."""

from collections.abc import Sequence
from pathlib import Path

from tablejob.html.ranking import Ranking
from tablejob.training.folds import grouped_folds
from tablejob.training.title_sets import TitledTable, read_titled
from tablejob.training.title_weights import fit_weights

TRAINING_SETS = ("web", "wang-hu")  # of the shipped weights
FOLDS = 5


def score_titles(folder: Path) -> tuple[int, int]:
    """How many are right, and labelled. The training sets beside the folder train each fold too."""
    folder = folder.resolve()
    folders = [folder.parent / name for name in TRAINING_SETS if (folder.parent / name).is_dir()]
    folders = list(dict.fromkeys([*folders, folder]))
    outcomes = cross_validated(list(map(read_titled, folders)))[folders.index(folder)]
    return sum(outcomes), len(outcomes)


def cross_validated(sets: Sequence[Sequence[TitledTable]], seed: int = 0) -> list[list[bool]]:
    """For each table of each set, whether its title is right."""
    tables = [table for each in sets for table in each]
    sites = [table.site for table in tables]
    fold_of = dict(zip(sites, grouped_folds(sites, FOLDS, seed), strict=True))
    rankings = [
        Ranking(fit_weights([table for table in tables if fold_of[table.site] != fold]))
        for fold in range(FOLDS)
    ]
    return [
        [table.outcomes[rankings[fold_of[table.site]].best(table.candidates)] for table in each]
        for each in sets
    ]
