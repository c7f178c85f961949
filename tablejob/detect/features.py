"""What `learned` decides on. Nothing here reads a word, a class name or an address."""

from collections.abc import Mapping, Sequence
from itertools import chain, compress, pairwise
from operator import eq, gt, lt

from tablejob.core.markup import SourceCell, SourceRow, TableMarkup
from tablejob.detect.content import EMPTY, FIELD, ICON, MEASURE, NUMBER, PROSE, SYMBOL, WORDS
from tablejob.detect.layout_features import deviation, mean
from tablejob.detect.lookalikes import days_of_month
from tablejob.detect.row_distance import character_distance, tag_distance, tree_distance
from tablejob.detect.sample import Column, Sample, stands_out
from tablejob.detect.verdict import RowScores

Features = dict[str, float]

_NO_COLUMN = Column(*[0] * len(Column._fields))
_MOST_COLUMNS = 6
_MOST_TAGS_FOR_DT = 20
# Up to this many say nothing, so that a table cut out of its page fares no worse.
_FEW_WRAPPERS = 6
_CONTENT = frozenset(("main", "article", "figure", "section"))
_MARGINS = frozenset(("nav", "footer", "aside", "header"))
_BLOCKS = ("p", "div", "ul", "ol", "dl", "blockquote", "center")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_NOT_TYPED_IN = ("hidden", "checkbox", "radio", "submit", "button", "image")


def features_of(table: TableMarkup, sample: Sample, scores: RowScores) -> Features:
    return _of_cells(sample, len(table.rows), scores) | _declared(
        table.attributes, table.ancestors, table.caption
    )


def feature_names() -> list[str]:
    cell = SourceCell("a", "", ("td",), {}, (), 0, 0, 0, (), ())
    row = SourceRow([cell, cell], ("tr",), (0,), {}, "tbody", 0)
    scores = RowScores(0.0, 0.0, True)
    return [*_of_cells(Sample([row, row], [2, 2]), 2, scores), *_declared({}, [], "")]


def _of_cells(sample: Sample, all_rows: int, scores: RowScores) -> Features:
    filled = len(sample.kinds) - sample.kinds.count(EMPTY) or 1
    roles = [sample.role(place) for place in range(sample.width)]
    places = [place for place, role in enumerate(roles) if role in ("values", "ticks")]
    columns = [sample.column(place) for place in places[:_MOST_COLUMNS]] or [_NO_COLUMN]
    return {
        **_row_similarity(sample, scores),
        **_layout(sample, all_rows, filled),
        **_content(sample, filled),
        **_links(sample, filled),
        **_elements(sample, filled),
        **_roles(roles),
        **_columns(columns),
        **_direction(sample, columns),
        **_header(sample, columns),
    }


def _row_similarity(sample: Sample, scores: RowScores) -> Features:
    above, below = sample.rows[-2:]
    last = tag_distance(above, below)
    small = len(above.tags) + len(below.tags) <= _MOST_TAGS_FOR_DT
    return {
        "row_ratio": scores.row_ratio,
        "smallest_dg": scores.row_distance or 0.0,
        "first_dg": tag_distance(*sample.rows[:2]),
        "last_dg": last,
        "last_dc": last and character_distance(above, below),
        "last_dt": tree_distance(above, below) if small else last,
    }


def _layout(sample: Sample, all_rows: int, filled: int) -> Features:
    counts, rows = sample.counts, len(sample.rows)
    return {
        "rows": all_rows,
        "regular_rows": len(sample.regular),
        "regular_share": len(sample.regular) / rows,
        "wide_share": 1 - counts.count(1) / rows,
        "texts_a_row": mean(counts),
        "texts_a_row_spread": deviation(counts) / mean(counts),
        "textless_rows": len(sample.textless) / rows,
        "like_a_month": bool(days_of_month(sample)),
        "titled": counts[0] == 1,
        "filled": filled,
        "filled_a_row": _filled_below_top(sample) / (len(sample.regular) - 1 or 1),
        "filled_share": filled / len(sample.cells),
        "row_spans": sum(["rowspan" in cell.attributes for cell in sample.cells]) / filled,
    }


def _content(sample: Sample, filled: int) -> Features:
    kinds, shapes = sample.kinds, b"\n".join(sample.shapes)
    numeric = kinds.count(NUMBER) + kinds.count(MEASURE)
    return {
        "numeric": numeric,
        "numeric_share": numeric / filled,
        "number_share": kinds.count(NUMBER) / filled,
        "decimals": (shapes.count(b"9-9\n") + shapes.count(b"9-99\n")) / filled,
        "capitals_share": sum(map(str.isupper, sample.texts)) / filled,
        "symbol_share": kinds.count(SYMBOL) / filled,
        "icon_share": kinds.count(ICON) / filled,
        "prose_share": kinds.count(PROSE) / filled,
        "digit_share": shapes.count(b"9") / len(shapes),
        "sign_share": shapes.count(b"-") / len(shapes),
        "inner_colons": shapes.count(b": ") / filled,
        "length": sum(sample.lengths) / filled,
        "longest": max(sample.lengths),
        "distinct_share": len(set(sample.texts) - {""}) / filled,
        "bold_share": sample.bold.count(1) / filled,
    }


def _links(sample: Sample, filled: int) -> Features:
    cells, width = sample.cells, sample.width
    by_cell = [cell.links for cell in cells]
    links = list(chain(*by_cell))
    plain = bytes([cell.text != "" and not cell.links for cell in cells])
    plain_by_row = [plain.count(1, start, start + width) for start in range(0, sample.end, width)]
    return {
        "links_a_cell": len(links) / filled,
        "repeated_links": (len(links) - len(set(links))) / (len(links) or 1),
        "mail_links": "".join(links).count("mailto:") / filled,
        "with_link_share": (len(cells) - by_cell.count(())) / filled,
        "ends_in_links": all(cell.links for cell in sample.rows[-1].cells if cell.text),
        "linked_share": sample.linked.count(1) / filled,
        "linked_text_share": sum([c.linked for c in cells]) / (sum(map(len, sample.texts)) or 1),
        "plain": plain.count(1),
        "plain_values": sum(map(gt, plain[width : sample.end], sample.bold[width:])) / filled,
        "link_lists": sum([len(each) > 2 for each in compress(by_cell, sample.linked)]) / filled,
        "all_link_rows": plain_by_row.count(0) / len(plain_by_row),
    }


def _elements(sample: Sample, filled: int) -> Features:
    tags, cells, rows = sample.tags, sample.cells, len(sample.rows)
    controls = fields = tags.get("select", 0) + tags.get("textarea", 0)
    if "input" in tags:
        types = sample.input_types()
        fields += tags["input"] - sum(map(types.count, _NOT_TYPED_IN))
        controls += tags["input"] - types.count("hidden")
    pictured = sum(["img" in c.tags and c.text != "" for c in cells]) if "img" in tags else 0
    return {
        "tags_a_cell": tags.total() / len(cells),
        "th_share": tags.get("th", 0) / filled,
        "pictured_share": pictured / filled,
        "breaks_a_cell": tags.get("br", 0) / filled,
        "items_a_cell": tags.get("li", 0) / filled,
        "blocks_a_cell": sum([tags[tag] for tag in _BLOCKS if tag in tags]) / filled,
        "headings_a_cell": sum([tags[tag] for tag in _HEADINGS if tag in tags]) / filled,
        "tables_a_cell": tags.get("table", 0) / filled,
        "fields_a_row": fields / rows,
        "controls_a_cell": controls / filled,
        "field_share": sample.kinds.count(FIELD) / filled,
    }


def _roles(roles: list[str]) -> Features:
    return {
        "value_columns": roles.count("values") + roles.count("ticks"),
        "tick_columns": roles.count("ticks"),
        "marker_columns": roles.count("markers"),
        "serial_columns": roles.count("serials"),
        "empty_columns": roles.count("nothing"),
    }


def _columns(columns: Sequence[Column]) -> Features:
    """The columns of a data table differ from each other; those of a folded list do not."""
    filled, numeric, digits, linked, bold, _, length, shapes, _ = zip(*columns, strict=True)
    first, longest = columns[0], columns[length.index(max(length))]
    return {
        "full_columns": sum([share > 0.6 for share in filled]),
        "plain_columns": sum([share < 0.5 for share in linked]),
        "most_numeric": max(numeric),
        "numeric_range": max(numeric) - min(numeric),
        "most_digits": max(digits),
        "digits_range": max(digits) - min(digits),
        "least_linked": min(linked),
        "linked_range": max(linked) - min(linked),
        "bold_range": max(bold) - min(bold),
        "fewest_shapes": min(shapes),
        "shapes_range": max(shapes) - min(shapes),
        "shortest_column": min(length),
        "length_ratio": max(length) / (min(length) or 1),
        "first_numeric": first.numeric,
        "first_linked": first.linked,
        "first_colon": first.with_colon,
        "first_length": first.length,
        "first_bolder": first.bold - mean(bold[1:]),
        "rest_digits": mean(digits[1:]),
        "rest_linked": mean(linked[1:]),
        "rest_length": mean(length[1:]),
        "linked_length": longest.length * longest.linked,
    }


def _direction(sample: Sample, columns: Sequence[Column]) -> Features:
    """Whether a cell is more like the one below it than like the one beside it."""
    bodies = [sample.body(column.place) for column in columns]
    texts = list(filter(None, sample.texts[: sample.end]))
    return {
        "kinds_run_down": _down_over_across([sample.kinds[body] for body in bodies]),
        "shapes_run_down": _down_over_across([sample.shapes[body] for body in bodies]),
        "ascending_across": sum(map(lt, texts, texts[1:])) / (len(texts) or 1),
    }


def _down_over_across(columns: Sequence[Sequence[object]]) -> float:
    height = len(columns[0])
    down = sum([sum(map(eq, column, column[1:])) for column in columns])
    across = sum([sum(map(eq, left, right)) for left, right in pairwise(columns)])
    return down / (len(columns) * (height - 1) or 1) - across / ((len(columns) - 1) * height or 1)


def _header(sample: Sample, columns: Sequence[Column]) -> Features:
    """How the first row with several texts differs from those below."""
    width, end = sample.width, sample.end
    top = next(row for row, count in zip(sample.rows, sample.counts, strict=True) if count > 1)
    labels = [cell for cell in top.cells[:width] if cell.text]
    above = width - sample.kinds.count(EMPTY, 0, width) or 1
    below = _filled_below_top(sample) or 1
    looks = [
        (cell.tags, cell.looks, cell.attributes, sample.rows[row].attributes)
        for number, row in enumerate(sample.regular[:3])
        for cell in [sample.cells[number * width + columns[-1].place]]
    ]

    def excess(values: bytes, value: int) -> float:
        return values.count(value, 0, width) / above - values.count(value, width, end) / below

    return {
        "has_head": sample.rows[0].section == "thead",
        "top_bold": mean(list(map(stands_out, labels))),
        "top_linked": mean([cell.linked > 0 for cell in labels]),
        "top_longest": max(sample.lengths[:width]),
        "top_words": sample.kinds.count(WORDS, 0, width) / above,
        "top_bolder": excess(sample.bold, 1),
        "top_more_linked": excess(sample.linked, 1),
        "top_wordier": excess(sample.kinds, WORDS),
        "top_looks_apart": len(looks) > 1 and looks[0] not in looks[1:],
        "empty_corner": sample.kinds[0] == EMPTY and above == width - 1,
    }


def _filled_below_top(sample: Sample) -> int:
    return sample.end - sample.width - sample.kinds.count(EMPTY, sample.width, sample.end)


def _declared(attributes: Mapping[str, str], around: Sequence[str], caption: str) -> Features:
    """What the author says of the table, and where on the page it stands."""
    return {
        "captioned": caption != "",
        "presentation": attributes.get("role") in ("presentation", "none", "navigation"),
        "ruled": attributes.get("border", "0") != "0",
        "unpadded": attributes.get("cellpadding") == "0",
        "wrappers": max(len(around), _FEW_WRAPPERS),
        "in_form": "form" in around,
        "in_content": not _CONTENT.isdisjoint(around),
        "in_margin": not _MARGINS.isdisjoint(around),
    }
