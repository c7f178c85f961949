"""The job as a function, for notebooks and for programs that have a session of their own."""

import os
import warnings
from contextlib import nullcontext
from typing import Any

from pyspark.sql import SparkSession

from tablejob.core.compiled import SLOW
from tablejob.settings import Settings, chosen_settings
from tablejob.spark.engine import SparkEngine
from tablejob.spark.frames import Names, names_of
from tablejob.work import run


def extract(
    spark: SparkSession,
    inputs: Names,
    output: str | os.PathLike[str],
    *,
    overwrite: bool = False,
    quiet: bool = False,
    settings: Settings | None = None,
    **changes: Any,
) -> dict[str, Any]:
    """Run `tablejob extract` in this session, and return what it writes to metrics.json.

    A second call resumes the first. Progress goes to stderr unless `quiet`. Inputs that were not
    read whole give a warning, and the session is left as it was.
    """
    result = run.extract(
        names_of(inputs),
        os.fspath(output),
        chosen_settings(settings, changes),
        lambda: nullcontext(SparkEngine(spark)),
        overwrite=overwrite,
        quiet=quiet,
    )
    if bad := [row["source"] for row in result.summaries if row["status"] != "done"]:
        warnings.warn(
            f"{len(bad):,} of the inputs, such as {bad[0]}, could not be read whole; "
            f"see {result.store.address}/errors.",
            stacklevel=2,
        )
    if result.was_slow:
        warnings.warn(SLOW, stacklevel=2)
    return result.metrics
