"""`tablejob report`: one self-contained HTML page about a run. No Spark."""

from typing import Any

import click

from tablejob.cli import options
from tablejob.cli.corpus import local_output, opened
from tablejob.errors import UsageError
from tablejob.output.folder import failures_as
from tablejob.report.facts import gather_facts
from tablejob.report.rendering import render_page


@click.command("report")
@click.argument("folder", metavar="DIR")
@click.option("--output", "-o", required=True, metavar="FILE.html", help="The page to write.")
@click.option(
    "--gallery",
    type=click.IntRange(0, 1000),
    default=24,
    show_default=True,
    metavar="N",
    help="How many genuine tables to show; half as many rejected ones.",
)
@click.option("--seed", type=int, metavar="S", help="Another draw of tables.  [default: 0]")
@options.configuration
def command(folder: str, output: str, gallery: int, **flags: Any) -> None:
    """Describe a run in one HTML page that needs no network.

    DIR is an output of extract or dedup, finished or not.
    """
    settings = options.settings_from(flags)
    corpus = opened(folder, settings)
    path = local_output(output, corpus)
    page = render_page(gather_facts(corpus, gallery, settings.seed))
    with failures_as(UsageError, f"Cannot write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(page, encoding="utf-8", errors="replace")
    click.echo(f"Output   {path}")
