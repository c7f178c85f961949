"""A job under spark-submit, whose cluster has rules of its own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def submitted_application(master: str | None, verbose: bool) -> Iterator[str | None]:
    """Start Spark at once: YARN waits only 100 s for it, and fails a driver that never starts it.

    Gives the application's id where a failed driver may be started again with the same flags.
    """
    if "PYSPARK_GATEWAY_PORT" not in os.environ:
        yield None
        return
    from tablejob.spark.session import spark_session

    with spark_session(master, verbose) as spark:
        is_in_cluster = spark.conf.get("spark.submit.deployMode", "client") == "cluster"
        yield spark.conf.get("spark.app.id") if is_in_cluster else None
