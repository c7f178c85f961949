"""What a cell's text is, worked out once and kept in `Cells`."""

import re

from tablejob.core.buffers import folded
from tablejob.core.cells import Cells
from tablejob.core.vocabulary import hash_of
from tablejob.text.traits import Trait
from tablejob.text.wording import traits_of

_OTHER_DIGIT = re.compile(r"[^\D0-9]")
# In UTF-8 a character's first byte tells its block, so the following ones can go.
_FOLLOWING_BYTES = bytes(range(0x80, 0xC0))


def _class_of(byte: int) -> str:
    if byte < 0x80:
        char = chr(byte)
        return "9" if char.isdigit() else "a" if char.isalpha() else char if char in " :" else "-"
    if byte in (0xC2, 0xE2) or byte >= 0xEE:  # signs, arrows, bullets, emoji
        return "-"
    return "C" if byte >= 0xE3 else "a"


_CLASSES = "".join([_class_of(byte) for byte in range(256)]).encode()


def classify(cells: Cells, cell: int) -> int:
    """The cell's traits. Its `key`, `shape` and `tallies` are then filled too."""
    if not cells.traits[cell]:
        text = cells.text_of(cell)
        start = _OTHER_DIGIT.sub("9", text[:40]).replace("：", ":").encode()
        shape = start.translate(_CLASSES, _FOLLOWING_BYTES).replace(b"C", b"aaa")
        cells.key[cell] = folded(hash_of(text))
        cells.shape[cell] = folded(hash_of(shape.decode()))
        cells.tallies[cell] = (
            len(shape)
            | shape.count(b"a") << 7
            | shape.count(b"9") << 14
            | shape.count(b"-") << 20
            | shape.count(b": ") << 26
        )
        traits = traits_of(text) | (Trait.DECIMALS if shape.endswith((b"9-9", b"9-99")) else 0)
        traits |= Trait.OPEN_END if shape.endswith(b":") else 0
        cells.traits[cell] = traits | (Trait.UPPER if text.isupper() else 0)
    return cells.traits[cell]
