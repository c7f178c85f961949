"""Read the values that a page declares: addresses, moments, and JSON-LD."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from tablejob.html.declarations import LICENSE, MODIFIED, PUBLISHED
from tablejob.html.links import absolute

_KEYS = {"datePublished": PUBLISHED, "dateModified": MODIFIED, "license": LICENSE}
_PARTS = ("Review", "Comment", "Answer", "ImageObject", "VideoObject", "AudioObject")
# Programs write the first day of 1970, or of the year 1, where they have no date.
_YEARS = range(1971, 2200)
_LONGEST_ADDRESS = 500


def address_in(text: str, base: str) -> str | None:
    address = absolute(base or "https:", text) or ""
    is_web = address.startswith(("http://", "https://")) and len(address) <= _LONGEST_ADDRESS
    return address if is_web and not text.startswith("#") else None


def moment_in(text: str) -> datetime | None:
    """Only the year first leaves no doubt. Without a zone it is taken to be in UTC."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.strip().replace("/", "-").replace(" UTC", "Z"))
        if moment.year in _YEARS:
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def linked_data(text: str) -> Iterator[tuple[int, str]]:
    """What is said of the page itself, and not of a picture or a review in it."""
    if '"date' not in text and '"license' not in text:
        return
    try:
        top = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return
    for holder in _objects(top):
        for node in [holder, *_objects(holder.get("@graph"))]:
            if node.get("@type") not in _PARTS:
                yield from (
                    (kind, node[key])
                    for key, kind in _KEYS.items()
                    if isinstance(node.get(key), str)
                )


def _objects(value: Any) -> list[dict[str, Any]]:
    return [
        each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)
    ]
