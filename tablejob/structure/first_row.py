"""The hardest question gets a closer look: does the first full row name the columns below it?"""

from collections.abc import Sequence
from itertools import pairwise

from tablejob.core.cell import Style
from tablejob.structure.binning import commonest, share
from tablejob.structure.crf import Group
from tablejob.structure.profile import Profile
from tablejob.structure.row_groups import EMPHASIS, SORT_NAMES
from tablejob.structure.traits import SORTS, TEXTUAL, Trait

_MOST_COLUMNS = 6


def first_row_features(profile: Profile, top: int, below: Sequence[int]) -> Group:
    """`top` and `below` are places among the profile's rows."""
    texts, traits = profile.texts[top], profile.traits[top]
    width = "pair" if len(texts) == 2 else "wide"
    columns = zip(
        texts[:_MOST_COLUMNS],
        traits,
        zip(*[profile.texts[y] for y in below], strict=True),
        zip(*[profile.traits[y] for y in below], strict=True),
        strict=False,
    )
    first, *others = [_against_column(*column) for column in columns]
    features = {f"first column {fact}" for fact in first}
    features.update(f"{width} column {fact}" for facts in others for fact in facts)
    labels = sum(1 for mask in traits[1:] if mask & Trait.LABEL)
    keys = sum(1 for y in below if profile.traits[y][0] & (Trait.LABEL | Trait.COLON))
    styles = profile.styles[top], profile.styles[below[0]]
    keyed = all(row[0] & EMPHASIS and not row[-1] & Style.TH for row in styles)
    features |= {
        f"{width} keyed like the next {keyed}",
        f"{width} colons {bool(traits[0] & profile.traits[below[0]][0] & Trait.COLON)}",
        f"{width} corner {traits[0] == Trait.EMPTY} {all(profile.texts[y][0] for y in below)}",
        f"{width} labels {bool(traits[0] & Trait.LABEL)} {share(labels, len(traits) - 1)}",
        f"{width} keys below {share(keys, len(below))}",
        f"{width} distinct {len(set(texts)) == len(texts)}",
        f"comes again {profile.texts.count(texts) > 1}",
        f"series {is_series(texts[1:])}",
    }
    return frozenset(features)


def _against_column(
    text: str, traits: int, texts_below: Sequence[str], traits_below: Sequence[int]
) -> list[str]:
    sorts = [mask & SORTS for mask in traits_below if mask != Trait.EMPTY]
    if not text or not sorts:
        return ["empty above" if sorts else "empty below"]
    usual, own = commonest(sorts), traits & SORTS
    steady = (
        "few" if len(sorts) < 3 else "steady" if sorts.count(usual) > 0.8 * len(sorts) else "mixed"
    )
    facts = [f"{steady} {'fits' if own == usual else 'seen' if own in sorts else 'stands out'}"]
    if own != usual:
        facts.append(f"{steady} {SORT_NAMES[own]} over {SORT_NAMES[usual]}")
    if text in texts_below:
        facts.append("recurs")
    elif len(sorts) > 2 and 2 * len(set(texts_below)) <= len(sorts) + 1:
        facts.append("unlike repeated values")
    if own & TEXTUAL and usual & TEXTUAL and len(sorts) > 1:
        lengths = list(map(len, filter(None, texts_below))) or [0]
        size = len(text)
        facts.append(
            "shorter" if size < min(lengths) else "longer" if size > max(lengths) else "as long"
        )
        if 2 * size * len(lengths) < sum(lengths):
            facts.append("much shorter")
    return facts


def is_series(texts: Sequence[str]) -> bool:
    """Whether the row counts in even steps, as years, sizes and rounds do."""
    digits = ["".join(filter(str.isdecimal, text[:12])) for text in texts[:4]]
    if len(digits) < 3 or not all(digits):
        return False
    steps = {after - before for before, after in pairwise(map(int, digits))}
    return len(steps) == 1 and steps != {0}
