"""The features of `learned` that count what the sampled cells hold: texts, links and elements."""

from tablejob.core.buffers import IntArray, Ints
from tablejob.core.features import Features
from tablejob.detect.contents_and_uses import Content
from tablejob.detect.form_inputs import FormInputs
from tablejob.detect.sample import Sample
from tablejob.html.elements import ROLES, TAG_NAMES, Role, Tag, by_tag
from tablejob.text.shapes import digits_in, inner_colons_in, shape_length, signs_in
from tablejob.text.traits import Trait

_BLOCKS = by_tag({1: "p div ul ol dl blockquote center"})
_LISTED_TAGS = len(TAG_NAMES)


def put_content(out: Features, sample: Sample, filled: int) -> None:
    kinds, texts, keys = sample.kinds, sample.texts, Ints(sample.cells.size)
    decimals = capitals = digits = signs = colons = length = longest = bold = 0
    shapes = sample.cells.size - 1  # with a gap between each two
    for place in range(sample.cells.size):
        cell = sample.text_cell(place)
        decimals += texts.traits[cell] & Trait.DECIMALS != 0
        capitals += texts.traits[cell] & Trait.UPPER != 0
        digits, signs = digits + digits_in(texts, cell), signs + signs_in(texts, cell)
        colons, shapes = colons + inner_colons_in(texts, cell), shapes + shape_length(texts, cell)
        length, longest = length + sample.length(place), max(longest, sample.length(place))
        bold += sample.is_bold(place)
        if cell:
            keys.append(texts.key[cell])
    numeric = kinds.count(Content.NUMBER) + kinds.count(Content.MEASURE)
    out.put("numeric", numeric)
    out.put("numeric_share", numeric / filled)
    out.put("number_share", kinds.count(Content.NUMBER) / filled)
    out.put("decimals", decimals / filled)
    out.put("capitals_share", capitals / filled)
    out.put("symbol_share", kinds.count(Content.SYMBOL) / filled)
    out.put("icon_share", kinds.count(Content.ICON) / filled)
    out.put("prose_share", kinds.count(Content.PROSE) / filled)
    out.put("digit_share", digits / shapes)
    out.put("sign_share", signs / shapes)
    out.put("inner_colons", colons / filled)
    out.put("length", length / filled)
    out.put("longest", longest)
    out.put("distinct_share", keys.distinct() / filled)
    out.put("bold_share", bold / filled)


def put_links(out: Features, sample: Sample, filled: int) -> None:
    markup = sample.markup
    links = with_link = linked = linked_text = written = plain = plain_values = lists = 0
    for place in range(sample.cells.size):
        cell = sample.cells.at(place)
        links, with_link = links + markup.links_in(cell), with_link + (markup.links_in(cell) > 0)
        linked += sample.is_linked(place)
        linked_text, written = linked_text + markup.linked[cell], written + markup.written[cell]
        plain += _is_plain(sample, place)
        if sample.width <= place < sample.end:
            plain_values += _is_plain(sample, place) and not sample.is_bold(place)
        lists += sample.is_linked(place) and markup.links_in(cell) > 2
    out.put("links_a_cell", links / filled)
    _put_addresses(out, sample, links, filled)
    out.put("with_link_share", with_link / filled)
    out.put("ends_in_links", _ends_in_links(sample))
    out.put("linked_share", linked / filled)
    out.put("linked_text_share", linked_text / (written or 1))
    out.put("plain", plain)
    out.put("plain_values", plain_values / filled)
    out.put("link_lists", lists / filled)
    out.put("all_link_rows", _rows_of_links(sample) / sample.regular.size)


def put_elements(out: Features, sample: Sample, inputs: FormInputs, filled: int) -> None:
    markup, pictured = sample.markup, 0
    for place in range(sample.cells.size if sample.tags[Tag.IMG] else 0):
        pictured += markup.holds(sample.text_cell(place), Tag.IMG)
    controls = _count_tags(sample, ROLES, Role.FIELD) - inputs.hidden
    out.put("tags_a_cell", sample.all_tags / sample.cells.size)
    out.put("th_share", sample.tags[Tag.TH] / filled)
    out.put("pictured_share", pictured / filled)
    out.put("breaks_a_cell", sample.tags[Tag.BR] / filled)
    out.put("items_a_cell", sample.tags[Tag.LI] / filled)
    out.put("blocks_a_cell", _count_tags(sample, _BLOCKS, 1) / filled)
    out.put("headings_a_cell", _count_tags(sample, ROLES, Role.HEADING) / filled)
    out.put("tables_a_cell", sample.tags[Tag.TABLE] / filled)
    out.put("fields_a_row", (controls - inputs.clicked) / sample.rows.size)
    out.put("controls_a_cell", controls / filled)
    out.put("field_share", sample.kinds.count(Content.FIELD) / filled)


def _put_addresses(out: Features, sample: Sample, links: int, filled: int) -> None:
    markup, hrefs, mail = sample.markup, sample.markup.hrefs, 0
    distinct: set[int] = set()
    for place in range(sample.cells.size):
        cell = sample.cells.at(place)
        for href in range(markup.first_href[cell], markup.end_href[cell]):
            distinct.add(hrefs.data.hash(hrefs.start(href), hrefs.end(href)))
            mail += hrefs.data.find(hrefs.start(href), hrefs.end(href), b"mailto:") >= 0
    out.put("repeated_links", (links - len(distinct)) / (links or 1))
    out.put("mail_links", mail / filled)


def _is_plain(sample: Sample, place: int) -> bool:
    return sample.text_cell(place) > 0 and not sample.markup.links_in(sample.cells.at(place))


def _ends_in_links(sample: Sample) -> bool:
    markup, row, plain = sample.markup, sample.rows.last(), 0
    for cell in range(markup.first_cell[row], markup.end_cell[row]):
        plain += markup.written[cell] > 0 and not markup.links_in(cell)
    return not plain


def _rows_of_links(sample: Sample) -> int:
    rows = 0
    for row in range(sample.regular.size):
        plain = 0
        for col in range(sample.width):
            plain += _is_plain(sample, row * sample.width + col)
        rows += not plain
    return rows


def _count_tags(sample: Sample, bits_by_tag: IntArray, bit: int) -> int:
    count = 0
    for tag in range(_LISTED_TAGS):
        count += sample.tags[tag] if bits_by_tag[tag] & bit else 0
    return count
