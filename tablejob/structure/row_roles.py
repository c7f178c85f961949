"""Each row's role: what the CRF says, but for a few cases that are sure and too rare to learn."""

from tablejob.structure.crf import Crf
from tablejob.structure.profile import Profile
from tablejob.structure.row_features import row_features
from tablejob.text.traits import Trait


def row_roles(profile: Profile, crf: Crf) -> list[str]:
    roles = crf.predict(row_features(profile))
    if _has_blank_corner(profile):
        roles[profile.rows.at(0)] = "H"
    headers: set[int] = set()
    for y in range(profile.height):
        row = profile.rows.at(y)
        if roles[row] == "H":
            headers.add(profile.row_keys[y])
        elif roles[row] == "D" and profile.row_keys[y] in headers and profile.width > 1:
            roles[row] = "H"
        elif profile.traits_at(y, 0) & Trait.NOTE and profile.is_lone(y):
            # "Source: ..."; a leading star may as well be a bullet.
            roles[row] = "N" if profile.text_at(y, 0)[0].isalpha() else roles[row]
    return roles


def _has_blank_corner(profile: Profile) -> bool:
    """Whether the first row alone lacks a label: then it holds labels, even if they are numbers."""
    if profile.height < 2 or profile.width < 3 or profile.key_at(0, 0):
        return False
    for x in range(1, profile.width):
        if not profile.key_at(0, x):
            return False
    for y in range(1, profile.height):
        if not profile.key_at(y, 0):
            return False
    return profile.distinct_texts(0, 1) > 1
