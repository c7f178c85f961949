"""`tablejob score`: the staged plan."""

from typing import Any

import click

from tablejob.cli import options
from tablejob.cli.extract import spark_starter
from tablejob.cli.submitted import submitted_application
from tablejob.cli.summary import show_estimate, show_result
from tablejob.work import run


@click.command("score")
@options.job_from_inputs
def command(
    inputs: tuple[str, ...],
    output: str | None,
    dry_run: bool,
    overwrite: bool,
    verbose: bool,
    **flags: Any,
) -> int:
    """Judge leaf tables with the column UDFs, in stages.

    The INPUTs are as for `tablejob extract`, or the output of one earlier run with --keep all,
    whose tables are then judged again without the archives.
    """
    from tablejob.spark.staged import score  # so that --help need not load Spark

    settings = options.settings_from(flags)
    with submitted_application(settings.master, verbose):
        if dry_run:  # a score never resumes, so its output does not count
            estimate = run.dry_run(inputs, None, settings, spark_starter(settings, verbose))
            return show_estimate(estimate, settings)
        return show_result(score(inputs, options.needed(output), settings, overwrite, verbose))
