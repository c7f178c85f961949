"""The command line."""

import click

from tablejob.cli.lazy import LazyGroup
from tablejob.cli.running import run
from tablejob.core.version import VERSION

_COMMANDS = (
    "extract",
    "score",
    "inspect",
    "evaluate",
    "train",
    "dedup",
    "report",
    "export",
    "bench",
)

tablejob = LazyGroup(
    "tablejob",
    "Turn web crawls into a corpus of tables.",
    {name: f"{name}:command" for name in _COMMANDS},
)
click.version_option(VERSION, prog_name="tablejob")(tablejob)


def main() -> None:
    run(tablejob, "tablejob")
