"""Read labelled tables for the structure model, and train it on them."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from tablejob.core.grid import Grid, grid_of
from tablejob.core.style import EMPHASIS
from tablejob.errors import Refused, UsageError
from tablejob.html.icons import label_icons
from tablejob.html.page import Page, PageTable
from tablejob.html.source import html_with_tables
from tablejob.settings import Settings
from tablejob.structure.body import Body
from tablejob.structure.crf import Crf
from tablejob.structure.describe import Structure, describe
from tablejob.structure.forms import is_form
from tablejob.structure.kind_features import KIND_FEATURES, kind_features
from tablejob.structure.kinds import KINDS
from tablejob.structure.profile import Profile
from tablejob.structure.row_features import ROW_FEATURES, row_features
from tablejob.structure.row_roles import row_roles
from tablejob.structure.structure_model import StructureModel, shipped_model
from tablejob.structure.titles import Context
from tablejob.text.clean_grid import cleaned
from tablejob.training.crf_fitting import LabelledChain, fitted_crf
from tablejob.training.labelled import Label, labelled_pages

ROLES = ("H", "D", "N")

# Chosen by folds grouped by site. The strong L2 keeps the model from learning single sites.
_L1, _ROLE_L2, _KIND_L2 = 0.05, 3.0, 1.0
_MOST_REPEATS = 3


class Example(NamedTuple):
    """A labelled table, before its structure is filled."""

    set_name: str
    label: Label
    grid: Grid
    profile: Profile
    roles: list[str | None]  # by the label; None for a row that has none

    @property
    def site(self) -> str:
        return str(self.label.get("site") or self.label["url"])

    def described(self, model: StructureModel) -> Structure:
        return describe(self.grid, model, Context())


def read_examples(folder: Path) -> list[Example]:
    """The genuine tables whose label says anything of their structure."""
    examples = list(_examples(folder, Settings()))
    if not examples:
        raise UsageError(f"No label in {folder} has rows or a kind.")
    return examples


def train(examples: Sequence[Example]) -> StructureModel:
    """Without any label for a kind, the shipped model's kinds are kept."""
    chains = _balanced_chains(examples)
    roles = Crf(fitted_crf(chains, ROW_FEATURES, _L1, _ROLE_L2, iterations=80), ROW_FEATURES)
    # Kinds are learned from predicted roles, since those are all that they will be told from.
    kinds = [
        (kind_features(Body(each.profile, row_roles(each.profile, roles))).items(), [kind])
        for each in examples
        if (kind := each.label.get("kind"))
    ]
    if not kinds:
        return StructureModel(roles, shipped_model().kinds)
    return StructureModel(
        roles, Crf(fitted_crf(kinds, KIND_FEATURES, _L1, _KIND_L2), KIND_FEATURES)
    )


def _balanced_chains(examples: Sequence[Example]) -> Iterator[LabelledChain]:
    """The tables of a small set come several times, so that a large set does not drown them."""
    rows: dict[str, int] = {}
    for each in examples:
        rows[each.set_name] = rows.get(each.set_name, 0) + sum(map(bool, each.roles))
    for each in examples:
        if any(each.roles):
            repeats = min(round(max(rows.values()) / rows[each.set_name]), _MOST_REPEATS)
            roles = _with_implied_roles(each)
            for profile in [each.profile] * repeats + list(map(Profile, _variants(each))):
                yield row_features(profile).items(), roles


def _variants(example: Example) -> Iterator[Grid]:
    """The same table as a plainer author would write it: unstyled, or with no N row merged."""
    grid, spans = example.grid, example.grid.span_list()
    styles = (grid.cells.style[grid.at(0, col)] for col in range(grid.n_cols))
    if "H" in example.roles and any(style & EMPHASIS for style in styles):
        yield grid_of(grid.texts(), spans)
    if banners := {s.row for s in spans if example.roles[s.row] == "N" and s.cols == grid.n_cols}:
        unmerged = Grid(grid.cells, grid.n_rows, grid.n_cols)
        for row, col in product(range(grid.n_rows), range(grid.n_cols)):
            unmerged.put(0 if col and row in banners else grid.at(row, col), row, col)
        for span in (span for span in spans if span.row not in banners):
            unmerged.merge(*span)
        yield unmerged


def _with_implied_roles(example: Example) -> list[str | None]:
    """Where cells are labelled, a row of only a note, a title or a group's name is N.

    Some sets call the last two headers. That stands only in forms, whose parts they do head.
    """
    roles, cell_roles = list(example.roles), example.label.get("cell_roles") or []
    if len(cell_roles) != len(roles):
        return roles
    lone = [row for row, cells in enumerate(cell_roles) if cells.rstrip("-") == "L"]
    first_data = roles.index("D") if "D" in roles else 0
    has_sections = any(row < first_data for row in lone)
    for row in lone:
        texts = example.grid.row_texts(row)
        if roles[row] == "D" or len(set(texts) - {""}) > 1:
            continue
        if roles[row] == "H":
            roles[row] = "H" if is_form(example.profile) else "N"
        elif has_sections:
            roles[row] = "N"
        elif texts.count(texts[0]) == 1:  # with no section at the top, its values are just missing
            roles[row] = "D"
    for row, cells in enumerate(cell_roles):
        if not roles[row] and set(cells) - {"-"} == {"N"}:
            roles[row] = "N"
    return roles


def _examples(folder: Path, settings: Settings) -> Iterator[Example]:
    for document, labels in labelled_pages(folder, settings):
        wanted = [
            label
            for label in labels.values()
            if label.get("genuine", True) and any(map(label.get, ("rows", "kind")))
        ]
        if not wanted:
            continue
        try:
            tables = Page(html_with_tables(document) or b"", settings.max_nesting).tables()
            for label in wanted:
                _check(label, len(tables))
                yield _example(str(folder), label, tables[label["table_index"]], settings)
        except Refused as error:
            raise UsageError(f"The labelled page {document.url} is refused: {error}") from None


def _check(label: Label, tables: int) -> None:
    place = f"Table {label['table_index']} of {label['url']}"
    rows = label.get("rows") or {}
    if label["table_index"] not in range(tables):
        raise UsageError(f"{place} is labelled, but the page has {tables} tables.")
    if label.get("kind") not in (None, *KINDS):
        raise UsageError(f"{place} has the kind {label['kind']!r}; use {', '.join(KINDS)}.")
    if not isinstance(rows, dict) or not all(n.isdigit() and rows[n] in ROLES for n in rows):
        raise UsageError(f'{place} must have rows such as {{"0": "H", "1": "D", "2": "N"}}.')


def _example(set_name: str, label: Label, table: PageTable, settings: Settings) -> Example:
    grid = table.grid(settings.max_slots)
    # Where the counts differ, hidden rows have shifted the numbers.
    rows = label.get("rows") or {} if label.get("n_rows", grid.n_rows) == grid.n_rows else {}
    roles = [rows.get(str(row)) for row in range(grid.n_rows)]
    label_icons(table)
    return Example(set_name, label, grid, Profile(cleaned(grid)), roles)
