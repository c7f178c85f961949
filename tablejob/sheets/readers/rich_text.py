"""Join the runs of a cell's text, so that a raised mark never becomes part of a number."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from tablejob.text.superscripts import ends_in_number, raised


class TextRun(NamedTuple):
    text: str
    is_raised: bool = False


def joined_runs(runs: Iterable[TextRun]) -> str:
    """Raised digits beside a number become superscripts (`41¹`); `km2` and `1st` stay plain."""
    merged = [
        TextRun("".join(run.text for run in group), is_raised)
        for is_raised, group in groupby((run for run in runs if run.text), lambda r: r.is_raised)
    ]
    texts = ["", *(run.text for run in merged), ""]
    return "".join(
        _raised(before, run.text, after) if run.is_raised else run.text
        for before, run, after in zip(texts, merged, texts[2:], strict=False)
    )


def _raised(before: str, text: str, after: str) -> str:
    return raised(text) if ends_in_number(before) or after[:1].isdigit() else text
