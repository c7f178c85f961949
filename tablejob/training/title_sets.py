"""Tables whose titles are labelled, with the outcome of choosing each candidate."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tablejob.errors import UsageError
from tablejob.html.candidates import Candidates
from tablejob.html.icons import label_icons
from tablejob.html.page import Page, PageTable
from tablejob.html.source import html_with_tables
from tablejob.pipeline.page_context import caption_of
from tablejob.settings import Settings
from tablejob.structure.describe import describe
from tablejob.structure.outline import Outline
from tablejob.structure.structure_model import shipped_model
from tablejob.structure.titles import Context, title_of
from tablejob.text.clean_grid import cleaned
from tablejob.training.labelled import LABELS_FILE, Label, labelled_pages

_TITLES_FILE = "titles.jsonl"
_ENOUGH_OVERLAP = 0.6  # F1 over words


class TitledTable(NamedTuple):
    site: str
    is_exact: bool  # whether its label lists every acceptable title
    candidates: Candidates
    # For each candidate, and last for none: whether the title is right if that one is chosen.
    outcomes: list[bool]


def read_titled(folder: Path) -> list[TitledTable]:
    """By the folder's titles.jsonl, or else by `title` in its labels.jsonl."""
    tables = list(_titled(folder, Settings()))
    if not tables:
        raise UsageError(f"No label in {folder} has a title.")
    return tables


def is_right(title: str | None, label: Label) -> bool:
    """One of `titles` word for word, or most of the words of `title`."""
    if "titles" in label:
        return (
            _words(title) in map(_words, label["titles"]) if title else bool(label.get("none_ok"))
        )
    wanted, given = Counter(_words(label["title"])), Counter(_words(title or ""))
    return 2 * (wanted & given).total() / (wanted.total() + given.total() or 1) >= _ENOUGH_OVERLAP


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _titled(folder: Path, settings: Settings) -> Iterator[TitledTable]:
    name = _TITLES_FILE if (folder / _TITLES_FILE).exists() else LABELS_FILE
    for document, labels in labelled_pages(folder, settings, name):
        wanted = list(filter(_has_title, labels.values()))
        if not wanted:
            continue
        tables = Page(html_with_tables(document) or b"", settings.max_nesting).tables()
        for label in wanted:
            if label["table_index"] not in range(len(tables)):
                place = f"Table {label['table_index']} of {label['url']}"
                raise UsageError(f"{place} is labelled, but the page has {len(tables)} tables.")
            yield _with_outcomes(tables[label["table_index"]], label, settings)


def _has_title(label: Label) -> bool:
    return bool(label.get("genuine", True) and ("titles" in label or label.get("title")))


def _with_outcomes(table: PageTable, label: Label, settings: Settings) -> TitledTable:
    grid = table.grid(settings.max_slots)
    label_icons(table)
    roles = describe(grid, shipped_model(), Context()).row_roles
    grid, candidates = cleaned(grid), Candidates(table)
    outline, caption = Outline.of(grid.row_texts, roles), caption_of(table)
    contexts = [
        Context(caption, text, is_adjacent=place < candidates.n_adjacent)
        for place, text in enumerate([*candidates.texts, None])
    ]
    outcomes = [is_right(title_of(grid, outline, context), label) for context in contexts]
    site = str(label.get("site") or label["url"])
    return TitledTable(site, "titles" in label, candidates, outcomes)
