"""Read labelled tables for the structure model, and train it on them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tablejob.core.cell import BLANK, Cell
from tablejob.errors import Refused, UsageError
from tablejob.html.grid import lay_out
from tablejob.html.page import Page, PageTable, markup_with_tables
from tablejob.html.styles import styled_slots
from tablejob.settings import Settings
from tablejob.structure.body import Body
from tablejob.structure.crf import Crf, Item
from tablejob.structure.describe import Context, describe
from tablejob.structure.kinds import KINDS, kind_features
from tablejob.structure.model import StructureModel, shipped_model
from tablejob.structure.profile import Profile
from tablejob.structure.roles import row_roles
from tablejob.structure.row_features import features_of, is_form, row_features
from tablejob.structure.row_groups import EMPHASIS
from tablejob.table import Table
from tablejob.training.labelled import Label, labelled_pages

ROLES = ("H", "D", "N")

# Chosen by folds grouped by site. The strong L2 keeps the model from learning single sites.
_L1, _ROLE_L2, _KIND_L2 = 0.05, 3.0, 1.0
_MOST_REPEATS = 3


class Example(NamedTuple):
    """A labelled table, before its structure is filled."""

    set_name: str
    label: Label
    table: Table
    slots: list[list[Cell]]
    context: Context
    profile: Profile
    items: list[Item]
    roles: list[str | None]  # by the label; None for a row that has none

    @property
    def site(self) -> str:
        return str(self.label.get("site") or self.label["url"])

    def described(self, model: StructureModel) -> Table:
        table = replace(self.table)
        describe(table, self.slots, model, self.context)
        return table


def read_examples(folder: Path) -> list[Example]:
    """The genuine tables whose label says anything of their structure."""
    examples = list(_examples(folder, Settings()))
    if not examples:
        raise UsageError(f"No label in {folder} has rows, a kind or a title.")
    return examples


def train(examples: Sequence[Example]) -> StructureModel:
    """Without any label for a kind, the shipped model's kinds are kept."""
    roles = Crf.train(_balanced_chains(examples), _L1, _ROLE_L2, iterations=80)
    # Kinds are learned from predicted roles, since those are all that they will be told from.
    kinds = [
        (
            [kind_features(Body.of(each.profile, row_roles(each.profile, roles)))],
            [each.label["kind"]],
        )
        for each in examples
        if each.label.get("kind")
    ]
    return StructureModel(
        roles, Crf.train(kinds, _L1, _KIND_L2) if kinds else shipped_model().kinds
    )


def _balanced_chains(examples: Sequence[Example]) -> Iterator[tuple[list[Item], list[str | None]]]:
    """The tables of a small set come several times, so that a large set does not drown them."""
    rows: dict[str, int] = {}
    for each in examples:
        rows[each.set_name] = rows.get(each.set_name, 0) + sum(map(bool, each.roles))
    for each in examples:
        if any(each.roles):
            repeats = min(round(max(rows.values()) / rows[each.set_name]), _MOST_REPEATS)
            roles = _with_implied_roles(each)
            yield from ((items, roles) for items in [each.items] * repeats + _variants(each))


def _variants(example: Example) -> list[list[Item]]:
    """The same table as a plainer author would write it: unstyled, or with no N row merged."""
    slots, spans, variants = example.slots, example.table.spans, []
    if "H" in example.roles and any(cell.style & EMPHASIS for cell in slots[0]):
        variants.append(row_features([[Cell(cell.text) for cell in row] for row in slots], spans))
    banners = {s.row for s in spans if example.roles[s.row] == "N" and s.cols == len(slots[0])}
    if banners:
        unmerged = [
            [row[0], *[BLANK] * (len(row) - 1)] if number in banners else row
            for number, row in enumerate(slots)
        ]
        variants.append(row_features(unmerged, [s for s in spans if s.row not in banners]))
    return variants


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
        texts = example.table.cells[row]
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
            if label.get("genuine", True) and any(map(label.get, ("rows", "kind", "title")))
        ]
        if not wanted:
            continue
        try:
            tables = Page(markup_with_tables(document) or b"", settings.max_nesting).tables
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


def _example(set_name: str, label: Label, markup: PageTable, settings: Settings) -> Example:
    layout = lay_out(markup.rows, settings.max_slots)
    table = Table(
        cells=layout.texts(settings.max_text_bytes),
        spans=layout.spans,
        caption=markup.caption or None,
        heading=markup.heading or None,
    )
    slots = styled_slots(layout)
    profile = Profile.of(slots, table.spans)
    # Where the counts differ, hidden rows have shifted the numbers.
    rows = label.get("rows") or {} if label.get("n_rows", len(slots)) == len(slots) else {}
    roles = [rows.get(str(row)) for row in range(len(slots))]
    context = Context.around(markup)
    return Example(set_name, label, table, slots, context, profile, features_of(profile), roles)
