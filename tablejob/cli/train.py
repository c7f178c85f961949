"""`tablejob train`."""

from pathlib import Path

import click

from tablejob.cli.lazy import LazyGroup
from tablejob.errors import UsageError

_CHECKOUT_FILE = Path(__file__).parents[2] / "setup.py"


def _checked_output(
    context: click.Context, option: click.Parameter, file: str | None
) -> str | None:
    if file is None and not _CHECKOUT_FILE.exists():
        raise UsageError(
            "Give --output FILE: the models of an installed tablejob are not replaced."
        )
    return file


model_output = click.option(
    "--output",
    "-o",
    metavar="FILE",
    callback=_checked_output,
    help="[default: in a checkout, replace the shipped model]",
)

command = LazyGroup(
    "train",
    "Rebuild the shipped models, or train one on your own labels.",
    {name: f"{name}:train" for name in ("detection", "structure", "sheets", "titles")},
)
