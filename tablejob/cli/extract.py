"""`tablejob extract`: the main job."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import click

from tablejob.cli import options
from tablejob.cli.submitted import submitted_application
from tablejob.cli.summary import show_estimate, show_result
from tablejob.settings import Settings
from tablejob.work import run


@click.command("extract")
@options.job_from_inputs
@click.option("--quiet", "-q", is_flag=True, help="Show no progress.")
def command(
    inputs: tuple[str, ...],
    output: str | None,
    dry_run: bool,
    overwrite: bool,
    verbose: bool,
    quiet: bool,
    **flags: Any,
) -> int:
    """Write the genuine tables of the inputs to Parquet, on Spark.

    An INPUT is a file, a folder, a glob, an address (http(s)://, s3://, gs://, abfss://, hdfs://),
    a listing (*.paths or *.paths.gz), or a crawl's name such as CC-MAIN-2025-47. A second run
    resumes the first.

    With a crawl's name, --host, --hosts and --language look the pages up in the crawl's index, and
    fetch only those.

    Exit status: 0 every input was read whole; 1 some were damaged or failed; 2 a wrong call.
    """
    settings = options.settings_from(flags)
    start, how = spark_starter(settings, verbose), {"overwrite": overwrite, "quiet": quiet}
    with submitted_application(settings.master, verbose) as application:
        if dry_run:
            return show_estimate(run.dry_run(inputs, output, settings, start, **how), settings)
        output = options.needed(output)
        result = run.extract(inputs, output, settings, start, application=application, **how)
    return show_result(result)


def spark_starter(
    settings: Settings, verbose: bool
) -> Callable[[], AbstractContextManager[run.Engine]]:
    """Spark is loaded only when there is work for it."""

    def start() -> AbstractContextManager[run.Engine]:
        from tablejob.spark.engine import spark_engine

        return spark_engine(settings.master, verbose)

    return start
