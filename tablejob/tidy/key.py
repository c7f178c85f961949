"""The field that names the records."""

from tablejob.core.buffers import Ints, hashed
from tablejob.structure.value_types import TEXT, TypedColumn
from tablejob.text.classifier import Classifier
from tablejob.text.traits import Trait

NO_KEY = -1
_FIELDS, _RECORDS = 4, 100  # that are looked at


def key_field(fields: list[TypedColumn], sections: Ints, classifier: Classifier) -> int:
    """The first with different names, dates or years in it; else a number that counts them.

    `sections` has a cell for each record, or is empty: a name may come again in another section.
    """
    counting = NO_KEY
    for number in range(min(len(fields), _FIELDS)):
        field: TypedColumn = fields[number]
        if number and field.cells.size < 2:  # any text tells one record apart
            break
        is_leading = number == 0 and field.type in ("date", "integer")
        if (field.type == TEXT or is_leading) and _tells_apart(field.cells, sections, classifier):
            if field.type != "integer" or classifier.traits(field.cells.at(0)) & Trait.YEAR:
                return number
            counting = number
    return counting


def _tells_apart(cells: Ints, sections: Ints, classifier: Classifier) -> bool:
    """Nine in ten of them, and by texts that are no sentences."""
    size, names = min(cells.size, _RECORDS), Ints(_RECORDS)
    for number in range(size):
        cell = cells.at(number)
        if not classifier.traits(cell) & (Trait.EMPTY | Trait.MARK | Trait.SENTENCE):
            section = sections.at(number) if sections.size else 0
            names.append(hashed(section, classifier.cells.key[cell]) & 0x7FFFFFFF)
    return 10 * names.distinct() >= 9 * size > 0
