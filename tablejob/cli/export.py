"""`tablejob export`: a corpus as CSV files or JSON Lines. No Spark."""

from typing import Any

import click

from tablejob.cli import options
from tablejob.cli.corpus import filtering, local_output, opened, take_filters
from tablejob.cli.text import counted
from tablejob.corpus.export import FORMATS, export
from tablejob.errors import UsageError


@click.command("export")
@click.argument("folder", metavar="DIR")
@click.option("--output", "-o", required=True, metavar="DIR", help="A folder on this machine.")
@click.option("--format", "form", type=click.Choice(FORMATS), default="csv", show_default=True)
@click.option("--bom", is_flag=True, help="Mark CSV files as UTF-8, as Excel needs.")
@click.option("--overwrite", is_flag=True, help="Replace an earlier export.")
@filtering
@options.configuration
def command(folder: str, output: str, form: str, bom: bool, overwrite: bool, **flags: Any) -> None:
    """Write a corpus as CSV files with an index, or as JSON Lines.

    DIR is an output of extract or dedup. In CSV, a cell that a spreadsheet would take for a
    formula gets an apostrophe before it; JSON Lines keeps every value as it is.
    """
    if bom and form != "csv":
        raise UsageError("--bom goes with --format csv.")
    filters = take_filters(flags)
    corpus = opened(folder, options.settings_from(flags))
    path = local_output(output, corpus)
    count = export(corpus, path, form, filters, overwrite=overwrite, bom=bom)
    click.echo(f"Wrote    {counted(count, 'table')}")
    click.echo(f"Output   {path}")
