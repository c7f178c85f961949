"""The rules for starting, resuming and overwriting an output folder."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager

from tablejob.errors import JobStopped, TablejobError, UsageError
from tablejob.output.claims import claimed
from tablejob.output.formats import schema_of
from tablejob.output.metrics import Metrics, read_metrics, write_metrics
from tablejob.output.ownership import EMPTY_FILE, METRICS_FILE, remove_output
from tablejob.output.parquet import write_rows
from tablejob.output.plans import Plans
from tablejob.output.schema import FOLDERS
from tablejob.settings import LIMITS, MODEL_SETTINGS, Settings, result_settings
from tablejob.storage.store import Store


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
        if metrics := read_metrics(store):
            return metrics
        is_taken = store.stat(METRICS_FILE) or any(any(store.files(name)) for name in FOLDERS)
        # Read again, since another shard may have begun meanwhile.
        if is_taken and not (metrics := read_metrics(store)):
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
        differences = [*_other_settings(earlier, fresh), *_other_selection(earlier, fresh)] or [
            *_other_models(earlier, fresh)
        ]
    if differences:
        raise UsageError(
            f"{store.address} was made {' and '.join(differences)}; "
            "give --overwrite to replace it, or choose another folder."
        )


def begin(
    store: Store,
    metrics: Metrics,
    overwrite: bool,
    quiet: bool = True,
    spared: Collection[str] = (),
) -> None:
    """Make a folder an output that opens, with `metrics` as its state."""
    with failures_as(UsageError, f"Cannot write to {store.address}"):
        if overwrite:
            # First a state that nothing resumes.
            write_metrics(store, {**metrics, "job": "overwrite, which was interrupted"})
            remove_output(store, Plans(store).names_ever_planned(), quiet, spared)
        write_metrics(store, metrics)
        for folder in FOLDERS:
            schema = schema_of(folder, metrics["format_version"])
            write_rows(store, f"{folder}/{EMPTY_FILE}", [], schema)


def claim_whole(store: Store, until_end_of: ExitStack) -> None:
    """For a job that cannot share its output with any other."""
    with failures_as(UsageError, f"Cannot write to {store.address}"):
        until_end_of.enter_context(claimed(store))


@contextmanager
def failures_as(kind: type[TablejobError], what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = str(error.strerror or error)
        if error.filename and str(error.filename) not in what:
            cause = f"{error.filename}: {cause}"
        advice = "; mend that, then run the same command to go on" if kind is JobStopped else ""
        raise kind(f"{what}: {cause}{advice}.") from None


def _other_settings(earlier: Metrics, fresh: Metrics) -> Iterator[str]:
    for name, default in result_settings(Settings()).items():
        # A setting that the earlier release lacked had its default.
        before, now = earlier["settings"].get(name, default), fresh["settings"][name]
        if name in LIMITS and now < before:
            yield f"with {name} = {before!r}, which a resume may raise but not lower to {now!r}"
        elif name not in LIMITS and now != before:
            yield f"with {name} = {before!r}, not {now!r}"


def _other_selection(earlier: Metrics, fresh: Metrics) -> Iterator[str]:
    """A choice that is None has been made, but is not worked out yet."""
    before, now = earlier.get("selection", {}), fresh.get("selection", {})
    for name in sorted(before.keys() | now.keys()):
        words = name.replace("_", " ")
        if name not in before or name not in now:
            yield f"{'with' if name in before else 'without'} a list of {words}"
        elif now[name] not in (None, before[name]):
            yield f"with another list of {words}"


def _other_models(earlier: Metrics, fresh: Metrics) -> Iterator[str]:
    """The shipped models change with the product; only a user's own must stay."""
    for name, setting in MODEL_SETTINGS.items():
        is_users = earlier["settings"].get(setting) or fresh["settings"][setting]
        if is_users and earlier["models"].get(name) != fresh["models"].get(name):
            yield f"with another {name} model"
