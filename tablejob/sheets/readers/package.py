"""The zip file of XML parts that xlsx and ods both are. No entity or address is ever resolved."""

import codecs
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any, TypeAlias

from lxml import etree

from tablejob.errors import Refused

Element: TypeAlias = Any  # lxml ships no types

_SAFELY = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
}


def damaged(cause: object) -> Refused:
    detail = str(cause).rstrip(".")[:200] or type(cause).__name__
    return Refused("bad-workbook", f"The workbook is damaged or cut off: {detail}.")


def encrypted() -> Refused:
    return Refused("encrypted", "The workbook is encrypted; save it again without a password.")


class Package:
    """Part names are matched in any case, as Excel does."""

    def __init__(self, body: bytes, max_bytes: int) -> None:
        try:
            self._zip = zipfile.ZipFile(BytesIO(body))
        except zipfile.BadZipFile:
            raise damaged("its zip directory is missing or broken") from None
        self._entries = {_key(entry.filename): entry for entry in self._zip.infolist()}
        self._max_bytes = max_bytes
        self._inflated = 0

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._entries

    def tree(self, name: str) -> Element:
        with self._open(name) as part:
            root = etree.parse(part, etree.XMLParser(**_SAFELY)).getroot()
        _refuse_entities(root)
        return root

    def elements(self, name: str, *tags: str) -> Iterator[Element]:
        with self._open(name) as part:
            yield from _elements(part, tags)

    def _open(self, name: str) -> IO[bytes]:
        if name not in self:
            raise damaged(f"its part {name} is missing")
        entry = self._entries[_key(name)]
        if entry.flag_bits & 1:
            raise encrypted()
        # zipfile never gives more than the size that an entry claims.
        if self._inflated + entry.file_size > self._max_bytes:
            limit = f"the limit of {self._max_bytes:,} bytes"
            raise Refused("too-large", f"The workbook's parts inflate to more than {limit}.")
        self._inflated += entry.file_size
        return self._zip.open(entry)


def elements_in(body: bytes, *tags: str) -> Iterator[Element]:
    """Of a workbook that is one XML file. Web templates put blank lines before its declaration."""
    return _elements(BytesIO(body.removeprefix(codecs.BOM_UTF8).lstrip()), tags)


def _elements(part: IO[bytes], tags: tuple[str, ...]) -> Iterator[Element]:
    """The elements of these names, in any namespace, each dropped when the next is wanted."""
    found = etree.iterparse(part, tag=[f"{{*}}{tag}" for tag in tags], **_SAFELY)
    for number, (_, element) in enumerate(found):
        if not number:
            _refuse_entities(element)
        yield element
        element.clear()
        if (before := element.getprevious()) is not None and before.tag == element.tag:
            element.getparent().remove(before)


def local_name(name: str) -> str:
    """The name of an element or attribute without its namespace."""
    return name.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {local_name(name): value for name, value in element.items()}


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()


def _refuse_entities(element: Element) -> None:
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise damaged("its XML declares entities, which no spreadsheet program writes")
