"""Tell a table's kind: relational, entity or matrix."""

from tablejob.core.style import Style
from tablejob.structure.body import Body, BodyColumn
from tablejob.structure.crf import Crf
from tablejob.structure.header_words import are_weekdays, heads_attributes, names_times
from tablejob.structure.kind_features import filled_columns, kind_features
from tablejob.text.traits import TEXTUAL, Trait

KINDS = ("relational", "entity", "matrix")


def kind_of(body: Body, crf: Crf) -> str:
    """What the model says, unless the table leaves no doubt."""
    columns = filled_columns(body)
    if len(columns) < 2:
        return "relational"
    first = columns[0]
    has_keys = first.share_with(TEXTUAL) >= 0.5  # attributes have names, not numbers
    if has_keys and _is_set_as_pairs(body, columns):
        return "entity"
    if len(columns) == 2 and body.height > 2 and are_weekdays([first.text(n) for n in range(3)]):
        return "entity"
    has_rows = body.height > 1
    if has_rows and names_times(body.header_texts[1:]):
        return "matrix"
    kind = crf.predict(kind_features(body))[0]
    has_keys = has_keys or (not has_rows and len(body.header_texts) > 0)
    return kind if (has_keys if kind == "entity" else has_rows) else "relational"


def _is_set_as_pairs(body: Body, columns: list[BodyColumn]) -> bool:
    """Keys and values under "Property" and "Value", or with no header but the keys themselves."""
    if body.header_texts:
        return len(body.header_texts) == 2 and all(map(heads_attributes, body.header_texts))
    for pair in range(len(columns) // 2):
        keys = columns[2 * pair]
        values = columns[2 * pair + 1]
        are_heads = keys.ends_with_style(Style.TH) and not values.ends_with_style(Style.TH)
        if not are_heads and keys.share_with(Trait.COLON) <= 0.6:
            return False
    return len(columns) % 2 == 0
