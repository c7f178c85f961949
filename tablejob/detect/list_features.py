"""The features of `learned` that tell a list, set out in cells, from records."""

from tablejob.core.features import Features
from tablejob.detect.contents_and_uses import Content
from tablejob.detect.sample import Sample
from tablejob.text.shapes import digits_in, letters_in, signs_in
from tablejob.text.traits import Trait

_LONGEST_COUNTER = 6
_SHORTEST_HEADLINE = 25


def put_lists(out: Features, sample: Sample) -> None:
    counted = headlines = figures = stops = 0
    for row in range(sample.regular.size):
        first = last = -1
        for place in range(row * sample.width, (row + 1) * sample.width):
            if sample.text_cell(place):
                first, last = place if first < 0 else first, place
        if first < last:
            counted += _is_counter(sample, first) and sample.kinds.at(last) == Content.PROSE
            headlines += _is_headline(sample, first, last) or _is_headline(sample, last, first)
            figures += _is_figure(sample, last) and sample.kinds.at(first) >= Content.MIXED
            stops += sample.texts.traits[sample.text_cell(last)] & Trait.FULL_STOP != 0
    later = 0
    for number in range(1, sample.counts.size):
        later += sample.counts.at(number) > 1
    out.put("counted_prose", counted / sample.regular.size)
    out.put("headlines", headlines / sample.regular.size)
    out.put("named_figures", figures / sample.regular.size)
    out.put("full_stops", stops / sample.regular.size)
    out.put("wide_below_top", later / (sample.counts.size - 1))
    out.put("sorted_columns", _sorted_columns(sample))


def _is_counter(sample: Sample, place: int) -> bool:
    """Such as "a.", "(iv)" and "4.2"."""
    cell = sample.text_cell(place)
    is_short = sample.texts.length[cell] <= _LONGEST_COUNTER and letters_in(sample.texts, cell) <= 4
    return is_short and signs_in(sample.texts, cell) > 0


def _is_headline(sample: Sample, date: int, title: int) -> bool:
    is_title = sample.is_linked(title) and sample.length(title) >= _SHORTEST_HEADLINE
    is_date = digits_in(sample.texts, sample.text_cell(date)) >= 3 and not sample.is_linked(date)
    return is_title and is_date and sample.width <= 3


def _is_figure(sample: Sample, place: int) -> bool:
    return sample.texts.traits[sample.text_cell(place)] & Trait.NUMBER != 0


def _sorted_columns(sample: Sample) -> float:
    """The least share, of any column, of words that follow the one above in the alphabet."""
    least = 1.0
    for col in range(sample.width):
        pairs = ascending = before = 0
        for row in range(sample.regular.size):
            place = row * sample.width + col
            if cell := sample.text_cell(place):
                pairs += before > 0
                is_word = sample.kinds.at(place) >= Content.MIXED
                ascending += before > 0 and is_word and sample.texts.sorts_before(before, cell)
                before = cell
        if pairs:
            least = min(least, ascending / (pairs + 1))
    return least
