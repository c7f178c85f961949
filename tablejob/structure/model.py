"""The trained part of structure: one CRF for row roles, and one for kinds."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tablejob.errors import UsageError
from tablejob.models import ModelFile
from tablejob.structure.crf import Crf

FORMAT_VERSION = 1


class StructureModel(NamedTuple):
    roles: Crf
    kinds: Crf  # on chains of one item, which makes it a logistic regression

    def save(self, path: str | None) -> Path:
        content = {name: crf.to_content() for name, crf in zip(self._fields, self, strict=True)}
        return model_file(path).save(content)


def model_file(path: str | None) -> ModelFile:
    return ModelFile("structure", FORMAT_VERSION, path)


def load_model(path: str | None) -> StructureModel:
    content = model_file(path).load()
    try:
        return StructureModel(*(Crf.from_content(content[name]) for name in StructureModel._fields))
    except (KeyError, TypeError, ValueError):
        raise UsageError(f"The structure model {path} is incomplete; train it again.") from None


@lru_cache(1)
def shipped_model() -> StructureModel:
    return load_model(None)
