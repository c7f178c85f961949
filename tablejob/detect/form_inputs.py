"""The `input` elements among the sampled cells, by their types."""

from tablejob.core.style import Style
from tablejob.detect.sample import Sample
from tablejob.html.elements import Tag
from tablejob.html.markup import Markup


class FormInputs:
    def __init__(self, sample: Sample) -> None:
        self.hidden = self.clicked = 0  # the second: boxes and buttons, which nobody types in
        self.has_password = False
        self._count(sample)

    def _count(self, sample: Sample) -> None:
        markup = sample.markup
        if not sample.tags[Tag.INPUT]:
            return
        for place in range(sample.cells.size):
            self._add(markup, sample.cells.at(place))
        for number in range(sample.textless.size):
            row = sample.textless.at(number)
            for cell in range(markup.first_cell[row], markup.end_cell[row]):
                self._add(markup, cell)

    def _add(self, markup: Markup, cell: int) -> None:
        if markup.holds(cell, Tag.INPUT):
            self.hidden += markup.hidden_inputs[cell]
            self.clicked += markup.clicked_inputs[cell]
            self.has_password |= markup.cells.style[cell] & Style.PASSWORD != 0
