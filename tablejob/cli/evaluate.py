"""`tablejob evaluate`."""

from tablejob.cli.lazy import LazyGroup

command = LazyGroup(
    "evaluate",
    "Score the detectors and models on labelled data.",
    {name: f"{name}:evaluate" for name in ("detection", "structure", "sheets", "titles", "values")},
)
