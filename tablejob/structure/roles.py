"""Each row's role: what the CRF says, but for a few cases that are sure and too rare to learn."""

from tablejob.structure.crf import Crf
from tablejob.structure.profile import Profile
from tablejob.structure.row_features import features_of
from tablejob.structure.row_groups import content
from tablejob.structure.traits import Trait


def row_roles(profile: Profile, crf: Crf) -> list[str]:
    roles = crf.predict(features_of(profile))
    if _has_blank_corner(profile):
        roles[profile.rows[0]] = "H"
    headers = set()
    for row, texts, traits in zip(profile.rows, profile.texts, profile.traits, strict=True):
        if roles[row] == "H":
            headers.add(texts)
        elif roles[row] == "D" and texts in headers and len(texts) > 1:
            roles[row] = "H"
        elif traits[0] & Trait.NOTE and texts[0][0].isalpha() and content(traits).is_lone:
            roles[row] = "N"  # "Source: ..."; a leading star may as well be a bullet
    return roles


def _has_blank_corner(profile: Profile) -> bool:
    """Whether the first row alone lacks a label: then it holds labels, even if they are numbers."""
    if len(profile.rows) < 2 or len(profile.columns) < 3:
        return False
    (corner, *labels), *below = profile.texts
    is_full = not corner and all(labels) and len(set(labels)) > 1
    return is_full and all(texts[0] for texts in below)
