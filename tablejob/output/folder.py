"""The rules for starting, resuming and overwriting an output folder."""

from collections.abc import Iterator
from contextlib import contextmanager

from tablejob.errors import JobStopped, TablejobError, UsageError
from tablejob.output.metrics import METRICS_FILE, Metrics, read_metrics, write_metrics
from tablejob.output.parquet import write_rows
from tablejob.output.schema import FOLDERS
from tablejob.output.store import Store
from tablejob.settings import Settings, result_settings

WORK_FOLDER = "_work"
# Spark and DuckDB fail on a folder with no file in it.
EMPTY_FILE = "empty.parquet"


def own_addresses(store: Store) -> tuple[str, ...]:
    """How the address of every file of an output begins."""
    folders = (f"{folder}/" for folder in (*FOLDERS, WORK_FOLDER))
    return tuple(f"{store.address}/{name}" for name in (*folders, METRICS_FILE))


def existing_run(store: Store) -> Metrics:
    """The metrics of a folder that must be an output."""
    with failures_as(UsageError, f"Cannot read {store.address}"):
        metrics = read_metrics(store)
    if not metrics:
        raise UsageError(f"{store.address} is no output of tablejob: it has no {METRICS_FILE}.")
    return metrics


def earlier_run(store: Store) -> Metrics | None:
    """The metrics of what a folder holds, if anything. Others' files are never touched."""
    with failures_as(UsageError, f"Cannot write to {store.address}"):
        metrics = read_metrics(store)
        if not metrics and (store.read(METRICS_FILE) or any(map(store.names, FOLDERS))):
            raise UsageError(
                f"{store.address} is no output of tablejob, but holds files where it would write; "
                "choose another folder."
            )
    return metrics


def check_same_results(store: Store, earlier: Metrics, fresh: Metrics) -> None:
    """Refuse to add to an output what was made in another way."""
    if earlier["job"] != fresh["job"]:
        differences = [f"by the job {earlier['job']}"]
    else:
        # A setting that the earlier release lacked had its default.
        before = {**result_settings(Settings()), **earlier["settings"]}
        differences = [
            f"with {name} = {before[name]!r}, not {fresh['settings'][name]!r}"
            for name in result_settings(Settings())
            if before[name] != fresh["settings"][name]
        ] or [
            f"with another {name} model"
            for name, digest in fresh["models"].items()
            if earlier["models"].get(name) != digest
        ]
    if differences:
        raise UsageError(
            f"{store.address} was made {' and '.join(differences)}; "
            "give --overwrite to replace it, or choose another folder."
        )


def begin(store: Store, metrics: Metrics, overwrite: bool) -> None:
    """Make a folder an output that opens, with `metrics` as its state."""
    with failures_as(UsageError, f"Cannot write to {store.address}"):
        if overwrite:
            # First a state that nothing resumes, then the marks before what they vouch for.
            write_metrics(store, {**metrics, "job": "overwrite, which was interrupted"})
            for folder in ("inputs", WORK_FOLDER, "tables", "errors"):
                store.remove_folder(folder)
        write_metrics(store, metrics)
        for folder, schema in FOLDERS.items():
            write_rows(store, f"{folder}/{EMPTY_FILE}", [], schema)


@contextmanager
def failures_as(kind: type[TablejobError], what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "; mend that, then run the same command to go on" if kind is JobStopped else ""
        raise kind(f"{what}: {error.strerror or error}{advice}.") from None
