"""All that is worked out for a genuine table: its structure, its tidy view and its signals."""

from typing import Any

from tablejob.core.grid import Grid
from tablejob.signals.personal_data import personal_data
from tablejob.signals.text_language import text_language
from tablejob.structure.describe import describe
from tablejob.structure.structure_model import StructureModel
from tablejob.structure.titles import Context
from tablejob.tidy.tidying import tidied


def described(
    grid: Grid,
    model: StructureModel,
    context: Context,
    roles: list[str] | None = None,
    usual_mark: int = 0,
) -> dict[str, Any]:
    """The structure columns, and `language`. `tidy` stays in its arrays."""
    detected = text_language(grid, context)
    if detected and not context.language:
        context = context._replace(language=detected)
    structure = describe(grid, model, context, roles, usual_mark)
    tidy = tidied(structure, context.language, usual_mark)
    values = structure.by_column()
    values["tidy"], values["text_language"], values["language"] = tidy, detected, context.language
    values["personal_data"] = personal_data(structure.grid, structure.values)
    values["empty_share"] = tidy.empty / tidy.texts.size if tidy.texts.size else None
    values["numeric_share"] = tidy.numeric / tidy.texts.size if tidy.texts.size else None
    return values
