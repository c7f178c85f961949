"""What the commands on a corpus share: the filter flags, and where they read and write."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from tablejob.cli.options import together
from tablejob.corpus.filters import KINDS, Filters
from tablejob.corpus.hosts import read_hosts
from tablejob.corpus.stored import Corpus, open_corpus
from tablejob.errors import UsageError
from tablejob.settings import Settings
from tablejob.storage.addresses import normalised, scheme_of

filtering = together(
    click.option("--keep", metavar="genuine|rejected|all", help="By verdict.  [default: genuine]"),
    click.option("--kind", multiple=True, metavar="KIND,...", help=f"Of {', '.join(KINDS)}."),
    click.option("--language", multiple=True, metavar="CODE,...", help="Such as en,de."),
    click.option("--host", multiple=True, metavar="HOST,...", help="With their subdomains."),
    click.option("--exclude-host", multiple=True, metavar="HOST,...", help="Leave these out."),
    click.option("--exclude-hosts", multiple=True, metavar="FILE", help="The same, one a line."),
    click.option("--exclude-noai", is_flag=True, help="Leave out pages marked noai."),
    click.option("--min-rows", type=int, metavar="N", help="Of the grid, header included."),
    click.option("--max-rows", type=int, metavar="N"),
    click.option("--min-cols", type=int, metavar="N"),
    click.option("--max-cols", type=int, metavar="N"),
    click.option("--min-score", type=float, metavar="0..1", help="The detector's score."),
    click.option("--max-score", type=float, metavar="0..1"),
    click.option("--limit", type=int, metavar="N", help="Write at most N tables."),
)


def take_filters(flags: dict[str, Any]) -> Filters:
    """Remove the flags of `filtering`, so that only settings remain."""
    given = {item.name: flags.pop(item.name) for item in fields(Filters)}
    lists = {name: _split(given[name]) or None for name in ("kind", "language", "host")}
    listed = [host for path in given["exclude_hosts"] for host in read_hosts(Path(path))]
    lists["exclude_hosts"] = _split(flags.pop("exclude_host")) + listed or None
    return Filters.of(**{**given, **lists})


def opened(address: str, settings: Settings) -> Corpus:
    corpus = open_corpus(address, settings)
    if corpus.warning:
        click.echo(f"tablejob: {corpus.warning}", err=True)
    return corpus


def local_output(address: str, corpus: Corpus) -> Path:
    if not address or scheme_of(address) not in (None, "file"):
        raise UsageError(f"The output must be a path on this machine, not {address!r}.")
    path = Path(normalised(address)).resolve()
    if corpus.owns(str(path)):
        raise UsageError(f"The output would write over {corpus.store.address}; choose another.")
    return path


def _split(values: tuple[str, ...]) -> list[str]:
    return [part.strip() for value in values for part in value.split(",")]
