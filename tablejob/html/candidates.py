"""The texts above a table that may be its title, each with its clues."""

from tablejob.html.blocks import Blocks
from tablejob.html.clues import LONG_LINE, Clue, joining_clues, markup_clues, text_clues
from tablejob.html.headings import far_clues, heading_over, heading_title
from tablejob.html.page import Page, PageTable
from tablejob.html.purposes import Purpose
from tablejob.text.title_wording import is_hint, is_numbered_title
from tablejob.text.traits import Trait

_LONGEST_TITLE, _LONGEST_NUMBERED = 200, 400  # in letters
_LABEL = 12  # characters of a number that leaves the title to the next line
_MOST_LINES = 4
_LATE = 3  # lines
_OUTER = 3  # elements
_NEVER = Purpose.CONTROL | Purpose.MENU | Purpose.HIDDEN
_DECLARED = Clue.NUMBERED | Clue.CAPTION | Clue.CALLED_TITLE  # only so is prose a title
_UNJOINED = Clue.LINK | Clue.ITEM


class Candidates:
    """From the table upwards. A heading or "Table 2" directly above is certain, and alone."""

    def __init__(self, table: PageTable) -> None:
        self.texts: list[str] = []
        self.clues: list[int] = []
        self.n_adjacent = 0  # the first ones, from the two lines directly above the table
        self.is_certain = False
        self._page: Page = table.page
        # A table that was joined starts with rows from outside its element.
        self._top: int = table.markup.row_node[table.above[0]] if table.above else table.node
        self._blocks: Blocks = self._page.context().blocks_before(self._top, self._page.classes)
        self._heading: int = heading_over(table)
        self._passed = 0  # the clues that the lines so far give to those above them
        self._lines = 0
        self._is_over_heading = False
        self._below = -1  # the candidate that is the block below alone, if the two may be joined
        self._gather()

    def _gather(self) -> None:
        blocks, last_heading, is_met = self._blocks, 0, False
        for block in range(blocks.count):
            heading = blocks.heading(block)
            if heading and heading != last_heading:
                is_met = is_met or heading == self._heading
                self._add_heading(block, heading)
            elif not heading and self._is_over_heading:
                break
            elif not heading:
                self._add_line(block)
            if self.is_certain:
                return
            last_heading = heading
        text = heading_title(self._page, self._heading) if self._heading and not is_met else ""
        if text:
            clues = far_clues(self._page.dom, self._heading, self._top)
            self._add(text, clues | self._heading_clues(self._heading))

    def _add_heading(self, block: int, heading: int) -> None:
        is_cell = heading != self._heading and self._blocks.is_data(block)
        text = "" if is_cell else heading_title(self._page, heading)
        if not text:
            self._below = -1
        elif not block:
            self._settle(text)
        else:
            first = 0 if self._lines else Clue.FIRST_HEADING
            self._add_with_joins(block, text, self._heading_clues(heading) | first)
            self._is_over_heading = True

    def _heading_clues(self, heading: int) -> int:
        is_top = self._page.dom.tag_name(heading) == "h1"
        clues = Clue.HEADING | (Clue.TOP_HEADING if is_top else 0)
        clues |= Clue.HEADING_OVER_TABLE if self._passed & Clue.OVER_TABLE else 0
        return clues | (Clue.HEADING_OVER_HEADING if self._is_over_heading else 0)

    def _add_line(self, block: int) -> None:
        text = self._text_of(block)
        if not text:
            self._below = -1
            return
        clues = markup_clues(self._blocks.purpose(block))
        clues |= text_clues(text, self._blocks.traits(block))
        clues |= Clue.NUMBERED if is_numbered_title(text) else 0
        if clues & Clue.NUMBERED and block == 1 and len(text) <= _LABEL and self._text_of(0):
            self._settle(f"{text} {self._text_of(0)}")
        elif clues & Clue.NUMBERED and not block and not clues & _UNJOINED:
            self._settle(text)
        elif clues & Clue.PROSE and not clues & _DECLARED:
            self._lines, self._below = self._lines + 1, -1
        else:
            self._add_with_joins(block, text, clues | self._place_clues(block))
        if clues & Clue.PROSE:
            self._passed |= Clue.OVER_PROSE
        elif clues & Clue.EMPHASISED and not clues & Clue.LINK:
            self._passed |= Clue.OVER_EMPHASIS

    def _text_of(self, block: int) -> str:
        """Empty for a line that cannot be a title."""
        blocks = self._blocks
        if blocks.is_data(block):
            self._passed |= Clue.OVER_TABLE
            return ""
        if self._lines >= _MOST_LINES:
            return ""
        is_long = blocks.letters.at(block) > _LONGEST_TITLE or not blocks.is_whole(block)
        if is_long and not self._is_long_caption(block):
            self._passed |= Clue.OVER_PROSE
            return ""
        if blocks.purpose(block) & _NEVER:
            return ""
        if self._is_passed_unread(block):
            self._lines += 1
            return ""
        if blocks.traits(block) & (Trait.MARK | Trait.NUMBER | Trait.NOTE):
            return ""
        text = blocks.text(block)
        is_aid = blocks.purpose(block) & Purpose.CALLED_AID != 0 and not is_numbered_title(text)
        return "" if is_aid or is_hint(text) else text

    def _is_passed_unread(self, block: int) -> bool:
        """Plain links, items and paragraphs are most lines, and reading them most of the cost."""
        purpose = self._blocks.purpose(block)
        if purpose & (Purpose.CAPTION | Purpose.CALLED_TITLE | Purpose.CALLED_AID):
            return False
        if self._blocks.letters.at(block) > LONG_LINE and not self._is_long_caption(block):
            self._passed |= Clue.OVER_PROSE
            return True
        return purpose & (Purpose.LINK | Purpose.ITEM) != 0 and not purpose & Purpose.BOLD

    def _is_long_caption(self, block: int) -> bool:
        """A line that the walk has not seen whole may yet be seen from its number on."""
        if block or self._blocks.letters.at(block) > _LONGEST_NUMBERED:
            return False
        return is_numbered_title(self._blocks.text(block))

    def _place_clues(self, block: int) -> int:
        blocks, clues = self._blocks, self._passed
        clues |= Clue.LATE if self._lines >= _LATE else 0 if self._lines else Clue.FIRST
        rise = blocks.rise(block)
        clues |= Clue.OUTER if rise >= _OUTER else 0 if rise else Clue.SIBLING
        if block + 1 < blocks.count and blocks.heading(block + 1):
            return clues | Clue.UNDER_HEADING
        is_alike = block + 1 < blocks.count and blocks.are_alike(block, block + 1)
        return clues | (Clue.UNDER_ALIKE if is_alike else 0)

    def _add_with_joins(self, block: int, text: str, clues: int) -> None:
        """The line alone, then with the one below it, then with the two below it."""
        alone, below = len(self.texts), self._below
        self._add(text, clues)
        if below >= 0 and not clues & _UNJOINED and text != self.texts[below]:
            clues |= joining_clues(clues, self.clues[below])
            clues |= Clue.JOINED_IN_ELEMENT if self._blocks.share_element(block, block - 1) else 0
            for place in range(below, min(below + 2, alone)):
                self._add(f"{text} {self.texts[place]}", clues)
                clues |= Clue.JOINED_TWICE
        if (not self._lines and not self._passed) or (below == 0 and self.n_adjacent):
            self.n_adjacent = len(self.texts)
        self._lines += 1
        self._below = -1 if clues & _UNJOINED else alone

    def _settle(self, text: str) -> None:
        self.texts, self.clues = [text], [0]
        self.is_certain, self.n_adjacent = True, 1

    def _add(self, text: str, clues: int) -> None:
        self.texts.append(text)
        self.clues.append(clues)
