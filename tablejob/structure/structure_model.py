"""The trained part of structure: one CRF for row roles, and one for kinds."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from tablejob.core.model_file import ModelFile
from tablejob.errors import UsageError
from tablejob.structure.crf import Crf
from tablejob.structure.kind_features import KIND_FEATURES
from tablejob.structure.row_features import ROW_FEATURES

FORMAT_VERSION = 1


class StructureModel(NamedTuple):
    roles: Crf
    kinds: Crf  # on chains of one item, which makes it a logistic regression

    @classmethod
    def from_content(cls, content: Mapping[str, Any]) -> Self:
        return cls(Crf(content["roles"], ROW_FEATURES), Crf(content["kinds"], KIND_FEATURES))

    def save(self, path: str | None) -> Path:
        return model_file(path).save({"roles": self.roles.content, "kinds": self.kinds.content})


def model_file(path: str | None) -> ModelFile:
    return ModelFile("structure", __package__, FORMAT_VERSION, path)


def load_model(path: str | None) -> StructureModel:
    content = model_file(path).load()
    try:
        return StructureModel.from_content(content)
    except ValueError as error:
        raise UsageError(f"The structure model {path} cannot be used: {error}.") from None
    except (LookupError, TypeError, AttributeError, OverflowError):
        raise UsageError(f"The structure model {path} is incomplete; train it again.") from None


@lru_cache(1)
def shipped_model() -> StructureModel:
    return load_model(None)
