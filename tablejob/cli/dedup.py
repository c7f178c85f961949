"""`tablejob dedup`: a new corpus without duplicates, on Spark."""

from collections.abc import Iterable, Mapping
from typing import Any

import click

from tablejob.cli import options
from tablejob.cli.corpus import filtering, filters_and_settings, opened, warn
from tablejob.cli.text import counted
from tablejob.corpus.outcomes import null_warnings
from tablejob.corpus.stored import Corpus
from tablejob.errors import UsageError
from tablejob.settings import Settings
from tablejob.storage.opening import store_at


@click.command("dedup")
@click.argument("folders", nargs=-1, required=True, metavar="DIR...")
@options.spark_job
@click.option("--near", is_flag=True, help="Also merge tables that share most of their rows.")
@click.option(
    "--near-threshold",
    type=float,
    metavar="0.1..1",
    help=f"The rows in both over the rows in either.  [default: {Settings().near_threshold}]",
)
@click.option("--against", multiple=True, metavar="DIR", help="Leave out what this corpus holds.")
@filtering
@options.configuration
def command(
    folders: tuple[str, ...], output: str, overwrite: bool, verbose: bool, near: bool, **flags: Any
) -> None:
    """Write a new corpus without duplicates.

    Each DIR is an output of extract or dedup. One table of each group survives, and its `copies`
    says how many it stands for. The filters apply first, and --limit last.
    """
    from tablejob.spark.dedup import Request, dedup

    if flags["near_threshold"] is not None and not near:
        raise UsageError("--near-threshold goes with --near.")
    against = flags.pop("against")
    filters, settings = filters_and_settings(flags)
    runs, held = _each_once(folders, settings), _each_once(against, settings)
    request = Request(runs, store_at(output, settings), settings, filters, near, held)
    metrics = dedup(request, overwrite, verbose)
    counts = metrics["dedup"]
    warn(*null_warnings(counts["left_out_for_null"]))
    click.echo(f"Read     {counted(counts['tables_read'], 'table')} of {counted(len(runs), 'run')}")
    click.echo(f"Removed  {', '.join(_removed(counts))}")
    click.echo(f"Kept     {counted(counts['tables_written'], 'table')}")
    click.echo(f"Time     {metrics['seconds']['wall']:,.1f} s")
    click.echo(f"Output   {request.output.address}")


def _each_once(folders: Iterable[str], settings: Settings) -> list[Corpus]:
    addresses = sorted({store_at(folder, settings).address for folder in folders})
    return [opened(address, settings) for address in addresses]


def _removed(counts: Mapping[str, Any]) -> list[str]:
    phrases = [
        counts["filtered_out"] and f"{counts['filtered_out']:,} rejected or filtered out",
        counts["against"] and f"{counts['already_held']:,} already held",
        counted(counts["exact_duplicates"], "exact duplicate"),
        counts["near"] and counted(counts["near_duplicates"], "near duplicate"),
        counts["over_limit"] and f"{counts['over_limit']:,} over the limit",
    ]
    return list(filter(None, phrases))
