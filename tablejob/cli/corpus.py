"""What the commands on a corpus share: the filter flags, and where they read and write."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from tablejob.cli.options import settings_from, together
from tablejob.corpus.filters import KINDS, Filters
from tablejob.corpus.stored import Corpus, open_corpus
from tablejob.errors import UsageError
from tablejob.settings import Settings
from tablejob.storage.addresses import normalised, scheme_of
from tablejob.storage.text_files import read_hosts

filtering = together(
    click.option("--keep", metavar="genuine|rejected|all", help="By verdict.  [default: genuine]"),
    click.option("--kind", multiple=True, metavar="KIND,...", help=f"Of {', '.join(KINDS)}."),
    click.option("--language", multiple=True, metavar="CODE,...", help="Such as en,de,unknown."),
    click.option("--text-language", multiple=True, metavar="CODE,...", help="As detected."),
    click.option("--host", multiple=True, metavar="HOST,...", help="With their subdomains."),
    click.option("--hosts", multiple=True, metavar="FILE", help="The same, one a line."),
    click.option("--exclude-host", multiple=True, metavar="HOST,...", help="Leave these out."),
    click.option("--exclude-hosts", multiple=True, metavar="FILE", help="The same, one a line."),
    click.option("--exclude-noai", is_flag=True, help="Leave out pages marked noai."),
    click.option("--license", multiple=True, metavar="TEXT,...", help="Part of its address."),
    click.option("--has-header", is_flag=True, help="Only tables whose fields have names."),
    click.option("--max-empty-share", type=float, metavar="0..1", help="Of the tidy texts."),
    click.option("--exclude-boilerplate", is_flag=True, help="Leave out page furniture."),
    click.option(
        "--exclude-personal-data", is_flag=True, help="Leave out tables flagged for personal data."
    ),
    click.option("--min-rows", type=int, metavar="N", help="Of the grid, header included."),
    click.option("--max-rows", type=int, metavar="N"),
    click.option("--min-cols", type=int, metavar="N"),
    click.option("--max-cols", type=int, metavar="N"),
    click.option("--min-score", type=float, metavar="0..1", help="The detector's score."),
    click.option("--max-score", type=float, metavar="0..1"),
    click.option("--limit", type=int, metavar="N", help="Write at most N tables."),
)


def filters_and_settings(flags: dict[str, Any]) -> tuple[Filters, Settings]:
    """From the flags of `filtering` and those for settings. A list of hosts may be in a store."""
    given = {item.name: flags.pop(item.name) for item in fields(Filters)}
    files, excluded = flags.pop("hosts"), split_at_commas(flags.pop("exclude_host"))
    settings = settings_from(flags)
    texts = ("kind", "language", "text_language", "license")
    lists = {name: split_at_commas(given[name]) or None for name in texts}
    lists["host"] = split_at_commas(given["host"]) + _hosts_in(files, settings) or None
    if files and not lists["host"]:
        raise UsageError(f"The list of hosts {files[0]} names no host.")
    lists["exclude_hosts"] = excluded + _hosts_in(given["exclude_hosts"], settings) or None
    return Filters.of(**{**given, **lists}), settings


def opened(address: str, settings: Settings) -> Corpus:
    corpus = open_corpus(address, settings)
    if corpus.warning:
        warn(corpus.warning)
    return corpus


def warn(*warnings: str) -> None:
    for warning in warnings:
        click.echo(f"tablejob: {warning}", err=True)


def local_output(address: str, corpus: Corpus) -> Path:
    if not address or scheme_of(address) not in (None, "file"):
        raise UsageError(f"The output must be a path on this machine, not {address!r}.")
    path = Path(normalised(address)).resolve()
    if corpus.owns(str(path)):
        raise UsageError(f"The output would write over {corpus.store.address}; choose another.")
    return path


def split_at_commas(values: tuple[str, ...]) -> list[str]:
    return [part.strip() for value in values for part in value.split(",")]


def _hosts_in(files: tuple[str, ...], settings: Settings) -> list[str]:
    return [host for file in files for host in read_hosts(file, settings)]
