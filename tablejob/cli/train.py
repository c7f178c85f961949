"""`tablejob train`."""

from tablejob.cli.lazy import LazyGroup

command = LazyGroup(
    "train",
    "Rebuild the shipped models, or train one on your own labels.",
    {name: f"{name}:train" for name in ("detection", "structure", "sheets", "titles")},
)
