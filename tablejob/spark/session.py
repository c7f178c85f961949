"""Start Spark quietly, and turn its failures into one sentence."""

import logging
import os
import re
import shutil
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from tablejob.errors import JobStopped, UsageError
from tablejob.storage.addresses import without_secrets

# Without the 4, a local Spark never tries a task again.
DEFAULT_MASTER = "local[*,4]"
_CONNECT_SECONDS = 20.0
_NEEDS_JAVA = "Spark needs Java 17 or later"
_CAUSE = re.compile(r"\b\w*(?:Error|Exception): *(\S.*)")


@contextmanager
def spark_session(master: str | None = None, verbose: bool = False) -> Iterator[SparkSession]:
    """The running session if there is one; else a new one, stopped when the block ends."""
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    running = SparkSession.getActiveSession()
    remote = master or os.environ.get("SPARK_REMOTE", "")
    spark = running or (_connect(remote) if remote.startswith("sc://") else _start(master, verbose))
    try:
        with nullcontext() if verbose else failures_of_spark():
            yield spark
    finally:
        if not running:
            with suppress(Py4JError, ConnectionError):  # Java may be gone
                spark.stop()


@contextmanager
def failures_of_spark() -> Iterator[None]:
    try:
        yield
    except (Py4JError, PySparkException, ConnectionError) as error:
        raise JobStopped(
            f"Spark gave up: {_cause(str(error))}. Run the same command to go on, "
            "with --verbose for Spark's own log."
        ) from None


def _connect(address: str) -> SparkSession:
    try:
        import grpc
        from pyspark.sql.connect.client import DefaultChannelBuilder
    except ImportError:
        raise UsageError(
            "sc:// needs Spark 4 and gRPC, which the extra `connect` installs."
        ) from None
    try:
        # Left to itself, the client would try a wrong address for ten minutes.
        with DefaultChannelBuilder(address).toChannel() as channel:
            grpc.channel_ready_future(channel).result(_CONNECT_SECONDS)
        return SparkSession.builder.remote(address).getOrCreate()
    except grpc.FutureTimeoutError:
        shown = without_secrets(address)
        raise UsageError(f"No Spark Connect server answers at {shown}.") from None
    except (PySparkException, ValueError) as error:
        raise UsageError(f"Cannot connect to Spark: {_cause(str(error))}.") from None


def _start(master: str | None, verbose: bool) -> SparkSession:
    builder = SparkSession.builder.appName("tablejob")
    if "PYSPARK_GATEWAY_PORT" not in os.environ:  # else spark-submit has made these choices
        _check_java()
        master = master or DEFAULT_MASTER
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        if master.startswith("local"):
            os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
            builder = builder.config("spark.ui.enabled", verbose)
    if master:
        builder = builder.master(master)
    if not verbose:
        builder = builder.config("spark.ui.showConsoleProgress", False)
        builder = builder.config("spark.log.level", "ERROR")
        logging.getLogger("py4j").setLevel(logging.CRITICAL)
    with tempfile.TemporaryFile() as log:
        try:
            with nullcontext() if verbose else _stderr_into(log):
                return builder.getOrCreate()
        except Exception as error:
            log.seek(0)
            said = f"{error}\n{log.read().decode(errors='replace')}"
            cause = _NEEDS_JAVA if "UnsupportedClassVersion" in said else _cause(said)
            raise UsageError(f"Spark did not start: {cause}.") from None


def _check_java() -> None:
    home = os.environ.get("JAVA_HOME")
    if home and not Path(home, "bin", "java").exists():
        raise UsageError(f"{_NEEDS_JAVA}, but JAVA_HOME is {home}, which has no bin/java.")
    if not home and not shutil.which("java"):
        raise UsageError(f"{_NEEDS_JAVA}, but there is no java on the PATH and no JAVA_HOME.")


@contextmanager
def _stderr_into(file: IO[bytes]) -> Iterator[None]:
    """A Java started meanwhile keeps the file, and some of its noise obeys no log level."""
    sys.stderr.flush()
    saved = os.dup(2)
    os.dup2(file.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _cause(report: str) -> str:
    """The innermost message of a Java or Python stack trace."""
    causes = _CAUSE.findall(report) or report.strip().splitlines()[-1:] or ["no cause was given"]
    return without_secrets(causes[-1])[:400].rstrip(". ")
