"""What a page says around a table: the text that introduces it, and the lines below it."""

from tablejob.html.candidates import Candidates
from tablejob.html.elements import Tag
from tablejob.html.page import PageTable
from tablejob.html.ranking import shipped_ranking
from tablejob.structure.titles import Context
from tablejob.text.title_wording import is_hint, is_numbered_title


def context_of(table: PageTable, language: str | None) -> Context:
    before, after = table.text_before().splitlines(), table.text_after().splitlines()
    caption = caption_of(table)
    if caption:
        return Context(caption, None, before, after, (), language)
    candidates = Candidates(table)
    best = shipped_ranking().best(candidates)
    heading = candidates.texts[best] if best >= 0 else None
    return Context(
        None, heading, before, after, (), language, False, 0 <= best < candidates.n_adjacent
    )


def caption_of(table: PageTable) -> str | None:
    caption = table.clean_caption() or _caption_below(table)
    return caption if caption and not is_hint(caption) else None


def _caption_below(table: PageTable) -> str:
    """That of the table's figure. One with no number is mostly a source or a remark."""
    if not is_numbered_title(table.text_after()):
        return ""
    dom, node = table.page.dom, table.node
    while dom.tag(node) >= Tag.ELEMENT:
        following = dom.following(node)
        while following and dom.tag(following) < Tag.ELEMENT:
            following = dom.following(following)
        if following:
            is_caption = dom.tag_name(following) == "figcaption"
            return table.page.heading_text(following, True) if is_caption else ""
        node = dom.parent(node)
    return ""
