"""Each row's role: what the CRF says, but for two cases that are sure and too rare to learn."""

from tablejob.structure.crf import Crf
from tablejob.structure.profile import Profile
from tablejob.structure.row_features import features_of
from tablejob.structure.row_groups import content
from tablejob.structure.traits import Trait


def row_roles(profile: Profile, crf: Crf) -> list[str]:
    roles = crf.predict(features_of(profile))
    headers = set()
    for row, texts, traits in zip(profile.rows, profile.texts, profile.traits, strict=True):
        if roles[row] == "H":
            headers.add(texts)
        elif roles[row] == "D" and texts in headers and len(texts) > 1:
            roles[row] = "H"
        elif traits[0] & Trait.NOTE and texts[0][0].isalpha() and content(traits).is_lone:
            roles[row] = "N"  # "Source: ..."; a leading star may as well be a bullet
    return roles
