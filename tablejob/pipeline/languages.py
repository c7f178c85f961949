"""The setting `language`, which means what the corpus filter does: a table's column `language`."""

from collections.abc import Collection

from tablejob.core.document import Problem
from tablejob.core.tally import Tally
from tablejob.pipeline.found import Found
from tablejob.settings import UNKNOWN_LANGUAGE
from tablejob.text.language import language_code


def declares_another(wanted: Collection[str], declared: str | None, guessed: str | None) -> bool:
    """Whether the page's own word, or else the crawl's, settles that no table of it is wanted."""
    code = language_code(declared) or language_code(guessed)
    return code is not None and code not in wanted


def in_languages(
    wanted: Collection[str], results: list[Found | Problem], tally: Tally
) -> list[Found | Problem]:
    """The other tables are counted as skipped, and no longer as genuine or rejected."""
    kept: list[Found | Problem] = []
    for found in results:
        if isinstance(found, Problem) or (found.values["language"] or UNKNOWN_LANGUAGE) in wanted:
            kept.append(found)
        else:
            tally.counts["skipped_tables"] += 1
            tally.take_back(found.values["genuine"], found.values.get("reason"))
    return kept
