"""`tablejob export`: a corpus as Parquet, JSON Lines or CSV files."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import Any

import click

from tablejob.cli import options
from tablejob.cli.corpus import filtering, filters_and_settings, opened, split_at_commas, warn
from tablejob.cli.text import counted
from tablejob.corpus.export.exporting import Export, OneCore, Passes
from tablejob.corpus.export.request import FORMATS, ExportRequest
from tablejob.corpus.export.splits import Splits
from tablejob.corpus.outcomes import null_warnings
from tablejob.errors import UsageError
from tablejob.storage.addresses import scheme_of
from tablejob.storage.opening import store_at

# Of tables/. That is minutes on one core, against the seconds that Spark needs to start.
_LARGE_BYTES = 1_000_000_000


@click.command("export")
@click.argument("folder", metavar="DIR")
@options.spark_job
@click.option("--format", "form", type=click.Choice(FORMATS), default="csv", show_default=True)
@click.option("--tidy", is_flag=True, help="The tidy view, in place of the grid.")
@click.option("--columns", multiple=True, metavar="NAME,...", help="For CSV, those of the index.")
@click.option(
    "--split", metavar="NAME=N,...", help="By site, such as train=98,validation=1,test=1."
)
@click.option("--max-per-host", type=int, metavar="N", help="Drawn at random.")
@click.option("--sample", type=int, metavar="N", help="Only N tables, drawn at random.")
@click.option("--seed", type=int, metavar="S", help="Of those two draws.  [default: 0]")
@click.option("--bom", is_flag=True, help="Mark CSV files as UTF-8, as Excel needs.")
@filtering
@options.configuration
def command(folder: str, output: str, overwrite: bool, verbose: bool, **flags: Any) -> None:
    """Write a corpus as a data set: Parquet with a card, JSON Lines, or CSV files with an index.

    DIR is an output of extract or dedup. The filters apply first, then --max-per-host, --sample
    and --limit. It runs on Spark with --master, or when the corpus is larger than 1 GB.

    In CSV, a cell that a spreadsheet would take for a formula gets an apostrophe before it; the
    other formats keep every value as it is.
    """
    asked = _take_request(flags)
    filters, settings = filters_and_settings(flags)
    request = ExportRequest(**asked, filters=filters, seed=settings.seed)
    corpus, store = opened(folder, settings), store_at(output, settings)
    export = Export(corpus, store, request, overwrite)
    if request.splits and "dedup" not in corpus.metrics:
        warn(
            f"{corpus.store.address} was not deduplicated, so a table that two sites show may be "
            "in two splits; run `tablejob dedup --near` first."
        )
    is_large = sum(file.size for file in corpus.files) > _LARGE_BYTES
    with ExitStack() as stack:
        passes: Passes = OneCore()
        if flags["master"] or "PYSPARK_GATEWAY_PORT" in os.environ:  # which spark-submit sets
            passes = _on_spark(stack, settings.master, verbose)
        elif is_large and request.filters.limit is None:
            try:
                # The machines of a cluster in the settings may not see a folder on this one.
                master = settings.master if scheme_of(store.address) else None
                passes = _on_spark(stack, master, verbose)
            except UsageError as error:
                warn(f"{error} The export runs on one core.")
        manifest = export.run(passes)
    warn(*_warnings(manifest))
    splits = ", ".join(f"{n:,} {name}" for name, n in manifest.get("tables_by_split", {}).items())
    click.echo(f"Wrote    {counted(manifest['tables'], 'table')}{splits and f': {splits}'}")
    click.echo(f"Output   {store.address}")


def _take_request(flags: dict[str, Any]) -> dict[str, Any]:
    asked = {name: flags.pop(name) for name in ("form", "tidy", "bom", "max_per_host", "sample")}
    split = flags.pop("split")
    return {
        **asked,
        "columns": tuple(split_at_commas(flags.pop("columns"))) or None,
        "splits": None if split is None else Splits.of(split),
    }


def _on_spark(stack: ExitStack, master: str | None, verbose: bool) -> Passes:
    from tablejob.spark.export import OnSpark
    from tablejob.spark.session import spark_session

    return OnSpark(stack.enter_context(spark_session(master, verbose)))


def _warnings(manifest: Mapping[str, Any]) -> Iterator[str]:
    yield from null_warnings(manifest.get("left_out_for_null", {}))
    for name, count in manifest.get("tables_by_split", {}).items():
        if not count:
            yield f"No site fell into the split {name}, so the data set has no such split."
    if manifest["tables"] < manifest.get("sample", 0) and "limit" not in manifest["filters"]:
        yield f"The sample is all that passed, which is less than {manifest['sample']:,}."
