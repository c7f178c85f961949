"""`tablejob extract`: the main job."""

from contextlib import AbstractContextManager
from typing import Any

import click

from tablejob.cli import options
from tablejob.cli.submitted import submitted_application
from tablejob.cli.summary import show_result
from tablejob.work.run import Engine, extract


@click.command("extract")
@options.job_from_inputs
@click.option("--quiet", "-q", is_flag=True, help="Show no progress.")
def command(
    inputs: tuple[str, ...], output: str, overwrite: bool, verbose: bool, quiet: bool, **flags: Any
) -> int:
    """Write the genuine tables of the inputs to Parquet, on Spark.

    An INPUT is a file, a folder, a glob, an address (http(s)://, s3://, gs://, abfss://, hdfs://),
    a listing (*.paths or *.paths.gz), or a crawl's name such as CC-MAIN-2025-47. A second run
    resumes the first.

    Exit status: 0 every input was read whole; 1 some were damaged or failed; 2 a wrong call.
    """
    settings = options.settings_from(flags)

    def start_spark() -> AbstractContextManager[Engine]:
        from tablejob.spark.engine import spark_engine

        return spark_engine(settings.master, verbose)

    with submitted_application(settings.master, verbose) as application:
        how = {"overwrite": overwrite, "quiet": quiet}
        result = extract(inputs, output, settings, start_spark, application=application, **how)
    return show_result(result)
