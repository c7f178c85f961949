"""Read workbooks, and find the tables on their sheets. Nothing heavy is imported from here."""

from tablejob.core.model_file import ModelFile
from tablejob.errors import UsageError
from tablejob.settings import suggestion

DETECTORS = ("learned", "rac", "separators")


def check_detector(name: str) -> None:
    if name not in DETECTORS:
        raise UsageError(
            f"There is no sheet detector {name!r}{suggestion(name, DETECTORS)}; "
            f"choose from {', '.join(DETECTORS)}."
        )


def model_file(path: str | None = None) -> ModelFile:
    return ModelFile("sheets", __name__, 1, path)
