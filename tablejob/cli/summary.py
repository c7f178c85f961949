"""The few lines that a job prints when it ends."""

from datetime import timedelta
from itertools import islice
from math import ceil

import click

from tablejob.cli.running import INCOMPLETE
from tablejob.cli.text import counted, printable
from tablejob.core.compiled import SLOW
from tablejob.errors import INPUT_REASONS, WORKBOOK_REASONS
from tablejob.output.parquet_reader import parquet_files, read_groups
from tablejob.output.schema import ERRORS
from tablejob.settings import Settings
from tablejob.work.estimate import Estimate
from tablejob.work.run import Result

_MOST_NAMED = 5
_LEFT_OUT = [(f"skipped_{noun}s", noun) for noun in ("capture", "page", "table")]


def show_estimate(estimate: Estimate, settings: Settings) -> int:
    before = f" ({estimate.done_before:,} more are done)" if estimate.done_before else ""
    click.echo(f"Inputs   {estimate.inputs:,}{before}")
    whole = f"those of {counted(estimate.whole_files, 'whole file')}"
    click.echo(f"Pages    {_and_unknown(estimate.pages, estimate.whole_files and whole)}")
    unsized = f"those of {counted(estimate.unsized_files, 'remote file')}"
    click.echo(f"Bytes    {_and_unknown(estimate.size, estimate.unsized_files and unsized)}")
    click.echo(f"Requests {estimate.requests:,}")
    if estimate.seconds:
        time, rate = timedelta(seconds=ceil(estimate.seconds)), settings.max_requests_per_second
        click.echo(f"Time     about {time} at {rate:g} requests a second")
    return 0


def _and_unknown(known: int, others: object) -> str:
    if not others:
        return f"{known:,}"
    return f"{known:,}, and {others}" if known else f"{others}, not known before they are read"


def show_result(result: Result) -> int:
    """Print the summary of a run, and return its exit status."""
    metrics, counts = result.metrics, result.metrics["counts"]
    read = [counted(counts["inputs"], "input"), counted(counts["pages"], "page")]
    read += [counted(counts["workbooks"], "workbook")] if counts["workbooks"] else []
    before = f" ({counted(result.resumed, 'input')} done before)" if result.resumed else ""
    click.echo(f"Read     {', '.join(read)}{before}")
    if counts["skipped_files"]:
        click.echo(f"Skipped  {counted(counts['skipped_files'], 'file')} of other formats")
    if skipped := [counted(counts[name], noun) for name, noun in _LEFT_OUT if counts[name]]:
        click.echo(f"Skipped  {', '.join(skipped)}")
    found = [name for name in ("tables", "leaf_tables", "genuine_tables") if counts[name]]
    nouns = (counted(counts[name], name[:-1].replace("_", " ")) for name in found)
    none_genuine = [] if counts["genuine_tables"] else ["0 genuine tables"]
    click.echo(f"Found    {', '.join([*nouns, *none_genuine])}")
    if counts["errors"]:
        reasons = ", ".join(f"{n:,} {reason}" for reason, n in metrics["error_reasons"].items())
        click.echo(f"Errors   {reasons}; see errors/")
    rate = metrics["rates"]["pages_per_second"]
    speed = f", {rate:,.0f} pages a second, start-up included" if rate else ""
    click.echo(f"Time     {metrics['seconds']['wall']:,.1f} s{speed}")
    click.echo(f"Output   {result.store.address}")
    if result.unread:
        others = f"{counted(len(result.unread), 'input')} that other runs planned"
        click.echo(printable(f"Left     {others}, such as {result.unread[0]}"))
    if result.was_slow:
        click.echo(f"Warning: {SLOW}", err=True)
    return _show_failures(result)


def _show_failures(result: Result) -> int:
    bad = {row["source"]: row["status"] for row in result.summaries if row["status"] != "done"}
    bad.update((source, setback.status) for source, setback in result.setbacks.items())
    named = dict(islice(bad.items(), _MOST_NAMED))
    causes = _causes(result, set(named))
    for source, status in named.items():
        click.echo(printable(f"tablejob: {source}: {status}: {causes.get(source, '')}"), err=True)
    if len(bad) > len(named):
        click.echo(f"tablejob: {len(bad) - len(named):,} more are in inputs/.", err=True)
    return INCOMPLETE if bad else 0


def _causes(result: Result, sources: set[str]) -> dict[str, str]:
    """The tasks of `extract` have told them; else they are looked up in errors/."""
    causes = {source: result.setbacks[source].detail for source in sources & result.setbacks.keys()}
    for file in parquet_files(result.store, "errors") if len(causes) < len(sources) else ():
        for rows in read_groups(result.store, file, ERRORS):
            for row in rows.to_pylist():
                if row["source"] in sources and row["reason"] in INPUT_REASONS + WORKBOOK_REASONS:
                    causes.setdefault(row["source"], row["detail"])
        if len(causes) == len(sources):
            break
    return {source: causes.get(source, "see errors/.") for source in sources}
