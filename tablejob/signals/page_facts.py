"""The licence and the dates that a page declares."""

from datetime import datetime
from typing import Any

from tablejob.core.buffers import Buffer, hashed
from tablejob.html.attributes import Attributes, has_word, lowered
from tablejob.html.declarations import DECLARED, LICENSE, MODIFIED, PUBLISHED
from tablejob.html.elements import Attribute, Tag
from tablejob.html.page import Page
from tablejob.signals.declared_values import address_in, linked_data, moment_in
from tablejob.signals.furniture import Furniture

_COLUMNS = {LICENSE: "license", PUBLISHED: "published_at", MODIFIED: "modified_at"}


def page_facts(page: Page, furniture: Furniture, base: str) -> dict[str, Any]:
    """Those of its columns that have a value. `base` is the address that links start from."""
    said: dict[int, list[str]] = {
        LICENSE: _linked_licences(page, furniture),
        PUBLISHED: [],
        MODIFIED: [],
    }
    of_items: dict[int, list[str]] = {LICENSE: [], PUBLISHED: [], MODIFIED: []}
    for node in page.landmarks.metas:
        _read_named(page.attributes(node), said, of_items)
    for node in page.landmarks.times:
        _read_named(page.attributes(node), said, of_items)
    for node in page.landmarks.scripts:
        if text := _linked_data_in(page, node):
            for kind, written in linked_data(text):
                said[kind].append(written)
    facts = {}
    for kind, column in _COLUMNS.items():
        # Comments and reviews are items too, so those count only where they agree.
        for text in said[kind] + of_items[kind] * (len(set(of_items[kind])) == 1):
            value: str | datetime | None = (
                address_in(text, base) if kind == LICENSE else moment_in(text)
            )
            if value:
                facts[column] = value
                break
    return facts


def _read_named(
    attributes: Attributes, said: dict[int, list[str]], of_items: dict[int, list[str]]
) -> None:
    for number in range(attributes.kinds.size):
        attribute = attributes.kinds.at(number)
        if attribute in (Attribute.NAME, Attribute.PROPERTY, Attribute.ITEMPROP):
            name = 0
            for at in range(attributes.start(number), attributes.end(number)):
                name = hashed(name, lowered(attributes.data.at(at)))
            if kind := DECLARED.find(name):
                text = (
                    attributes.text(Attribute.CONTENT) or attributes.text(Attribute.DATETIME) or ""
                )
                if kind != LICENSE or text.startswith("http"):  # else it is a sentence
                    (of_items if attribute == Attribute.ITEMPROP else said)[kind].append(text)


def _linked_licences(page: Page, furniture: Furniture) -> list[str]:
    """A bare link to Creative Commons counts only in the margin: elsewhere it credits a picture."""
    declared, bare, links = [], [], page.landmarks.links
    for node in links:
        attributes = page.attributes(node)
        href, rel = attributes.find(Attribute.HREF), attributes.find(Attribute.REL)
        is_common = href >= 0 and _leads_to_commons(attributes, href)
        if href < 0 or not (is_common or (rel >= 0 and _has_license(attributes, rel))):
            continue
        address, is_declared = (
            attributes.text(Attribute.HREF) or "",
            rel >= 0 and _has_license(attributes, rel),
        )
        if page.dom.tag(node) == Tag.LINK or (is_declared and not furniture.is_in_figure(node)):
            declared.append(address)
        elif furniture.is_in_margin(node):
            bare.append(address)
    return declared + bare


def _has_license(attributes: Attributes, rel: int) -> bool:
    end = attributes.end(rel)
    for at in range(attributes.start(rel), end):
        if has_word(attributes.data, at, end, b"license"):
            return True
    return False


def _leads_to_commons(attributes: Attributes, href: int) -> bool:
    data, start, end = attributes.data, attributes.start(href), attributes.end(href)
    at = data.find(start, min(start + len(b"https://"), end), b"//") + 2
    if at < 2 or not data.starts_with(at, end, b"creativecommons.org/"):
        return False
    at += len(b"creativecommons.org/")
    return data.starts_with(at, end, b"licenses/by") or data.starts_with(at, end, b"publicdomain/")


def _linked_data_in(page: Page, script: int) -> str:
    attributes, child = page.attributes(script), page.dom.first_child(script)
    kind = attributes.find(Attribute.TYPE)
    if not child or kind < 0 or not attributes.value_is(kind, b"application/ld+json"):
        return ""
    text = Buffer()
    page.dom.write_text(child, text)
    return text.decoded(0, text.size)
