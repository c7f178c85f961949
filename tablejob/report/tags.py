"""Build HTML so that text stays text: every string is escaped unless it was built here."""

import html
import re
from collections.abc import Iterable
from typing import TypeAlias

# A control character has no look, and a stray direction mark would reorder its neighbours.
_CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]", re.IGNORECASE | re.ASCII)
_VOID = frozenset({"meta", "link"})


class Markup(str):
    """A string that is HTML already."""


Content: TypeAlias = str | Iterable["Content"] | None


def tag(name: str, /, *content: Content, **attributes: object) -> Markup:
    """`name` may carry classes, as in `div.card.wide`. An attribute that is None is left out."""
    name, *classes = name.split(".")
    given = {"class": " ".join(classes) or None, **attributes}
    written = "".join(
        f' {key.replace("_", "-")}="{_escaped(str(value))}"'
        for key, value in given.items()
        if value is not None
    )
    end = "" if name in _VOID else f"</{name}>"
    return Markup(f"<{name}{written}>{_joined(content)}{end}")


def link(address: str, text: str) -> Markup:
    """A link if the address is http(s), and else only the text."""
    if not _WEB_ADDRESS.match(address):
        return tag("span", text)
    return tag("a", text, href=address, rel="noopener noreferrer nofollow")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _joined(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Markup) else _escaped(content)
    return "".join(map(_joined, content or ()))


def _escaped(text: str) -> str:
    return html.escape(_CONTROL.sub("\ufffd", text))
