"""What `learned` decides on. Nothing here reads a word, a class name or an address."""

from tablejob.core.buffers import Ints
from tablejob.core.features import Features
from tablejob.core.style import Style
from tablejob.detect.cell_features import put_content, put_elements, put_links
from tablejob.detect.column_features import put_columns
from tablejob.detect.contents_and_uses import Content
from tablejob.detect.form_inputs import FormInputs
from tablejob.detect.list_features import put_lists
from tablejob.detect.lookalikes import days_of_month
from tablejob.detect.moments import deviation, mean
from tablejob.detect.row_distance import character_distance, tag_distance, tree_distance
from tablejob.detect.sample import Sample
from tablejob.detect.verdict import RowScores
from tablejob.html.elements import Attribute, Tag, by_tag
from tablejob.html.page import PageTable

_ROOM = 128
_MOST_TAGS_FOR_DT = 20
# Up to this many say nothing, so that a table cut out of its page fares no worse.
_FEW_WRAPPERS = 6
_CONTENT, _MARGIN = 1, 2
_PLACES = by_tag({_CONTENT: "main article figure section", _MARGIN: "nav footer aside header"})


def features_of(
    table: PageTable, sample: Sample, scores: RowScores, uses: Ints, inputs: FormInputs
) -> Features:
    out = Features(_ROOM)
    filled = sample.kinds.size - sample.kinds.count(Content.EMPTY) or 1
    _put_row_similarity(out, sample, scores)
    _put_layout(out, sample, table.rows().size, filled)
    put_content(out, sample, filled)
    put_links(out, sample, filled)
    put_elements(out, sample, inputs, filled)
    put_columns(out, sample, uses)
    put_lists(out, sample)
    _put_declared(out, table)
    return out


def _put_row_similarity(out: Features, sample: Sample, scores: RowScores) -> None:
    markup, above, below = sample.markup, sample.rows.at(sample.rows.size - 2), sample.rows.last()
    last = tag_distance(markup, above, below)
    is_small = markup.row_size(above) + markup.row_size(below) <= _MOST_TAGS_FOR_DT
    out.put("row_ratio", scores.ratio())
    out.put("smallest_dg", scores.row_distance or 0.0)
    out.put("first_dg", tag_distance(markup, sample.rows.at(0), sample.rows.at(1)))
    out.put("last_dg", last)
    out.put("last_dc", character_distance(markup, above, below))
    out.put("last_dt", tree_distance(markup, above, below) if is_small else last)


def _put_layout(out: Features, sample: Sample, all_rows: int, filled: int) -> None:
    counts, rows, regular, row_spans = sample.counts, sample.rows.size, sample.regular.size, 0
    for place in range(sample.cells.size):
        row_spans += sample.texts.style[sample.cells.at(place)] & Style.HAS_ROWSPAN != 0
    below_top = sample.end - sample.width - sample.count(Content.EMPTY, sample.width, sample.end)
    out.put("rows", all_rows)
    out.put("regular_rows", regular)
    out.put("regular_share", regular / rows)
    out.put("wide_share", 1 - counts.count(1) / rows)
    out.put("texts_a_row", mean(counts))
    out.put("texts_a_row_spread", deviation(counts) / mean(counts))
    out.put("textless_rows", sample.textless.size / rows)
    out.put("like_a_month", len(days_of_month(sample)) > 0)
    out.put("titled", counts.at(0) == 1)
    out.put("filled", filled)
    out.put("filled_a_row", below_top / (regular - 1 or 1))
    out.put("filled_share", filled / sample.cells.size)
    out.put("row_spans", row_spans / filled)


def _put_declared(out: Features, table: PageTable) -> None:
    """What the author says of the table, and where on the page it stands."""
    around, places = table.ancestors(), 0
    for number in range(around.size):
        places |= _PLACES[around.at(number)]
    out.put("captioned", table.caption() != "")
    attributes = table.page.attributes(table.node)
    out.put(
        "presentation", attributes.text(Attribute.ROLE) in ("presentation", "none", "navigation")
    )
    out.put("ruled", attributes.text(Attribute.BORDER) not in (None, "0"))
    out.put("unpadded", attributes.text(Attribute.CELLPADDING) == "0")
    out.put("wrappers", max(around.size, _FEW_WRAPPERS))
    out.put("in_form", around.holds(Tag.FORM))
    out.put("in_content", places & _CONTENT != 0)
    out.put("in_margin", places & _MARGIN != 0)
