"""The command line. Each command is a module, imported only when it is called."""

import importlib

import click

from tablejob.cli.running import run
from tablejob.version import VERSION

_COMMANDS = ("extract", "inspect")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_Commands)
@click.version_option(VERSION, prog_name="tablejob")
def tablejob() -> None:
    """Turn web crawls into a corpus of tables."""


def main() -> None:
    run(tablejob, "tablejob")
