"""A group of commands whose modules are imported only when they are called."""

import pkgutil
from collections.abc import Mapping

import click


class LazyGroup(click.Group):
    """`places` gives each command as `module:name`, within this package."""

    def __init__(self, name: str, help: str, places: Mapping[str, str]) -> None:
        super().__init__(name, help=help)
        self._places = places

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._places)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        place = self._places.get(cmd_name)
        return pkgutil.resolve_name(f"{__package__}.{place}") if place else None
