"""Labelled sets: a folder with a labels.jsonl, beside the archives or files that it speaks of."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from tablejob.archives.sniff import is_archive_name
from tablejob.core.document import Document
from tablejob.core.tally import Tally
from tablejob.errors import UsageError
from tablejob.pipeline.reading import find_inputs, read_input
from tablejob.settings import Settings

Label: TypeAlias = dict[str, Any]

LABELS_FILE = "labels.jsonl"


def read_labels(folder: Path, required: Iterable[str], name: str = LABELS_FILE) -> list[Label]:
    path, required = folder / name, set(required)
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, ValueError) as error:
        raise UsageError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    labels = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            label = json.loads(line)
        except ValueError as error:
            raise UsageError(f"Line {number} of {path} is not JSON: {error}.") from None
        if missing := sorted(required - set(label if isinstance(label, dict) else ())):
            raise UsageError(f"Line {number} of {path} lacks {' and '.join(missing)}.")
        labels.append(label)
    return labels


def labelled_pages(
    folder: Path, settings: Settings, name: str = LABELS_FILE
) -> Iterator[tuple[Document, dict[int, Label]]]:
    """Each page of the folder's archives, with its labels by `table_index`; it may have none."""
    by_url: dict[str | None, dict[int, Label]] = defaultdict(dict)
    for label in read_labels(folder, ("url", "table_index"), name):
        by_url[label["url"]][label["table_index"]] = label
    archives = [str(path) for path in sorted(folder.iterdir()) if is_archive_name(path.name)]
    for item in find_inputs(archives, settings)[0]:
        for found in read_input(item, settings, Tally()):
            if isinstance(found, Document):
                yield found, by_url.pop(found.url, {})
    if by_url:
        raise UsageError(
            f"{len(by_url):,} labelled pages are in no archive of {folder}, or cannot be read; "
            f"the first is {next(iter(by_url))}."
        )
