"""`tablejob bench`: throughput, by stage and beside the peers."""

import json
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from tablejob.bench.contenders import GROUPS
from tablejob.bench.rounds import benchmark
from tablejob.cli import options
from tablejob.cli.text import aligned, counted
from tablejob.errors import UsageError
from tablejob.output.folder import failures_as

_HEADER = ["Group", "What", "Cores", "Seconds", "Spread", "Pages/s/core", "MB/s/core", "Crawl*"]


@click.command("bench")
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option(
    "--output",
    "-o",
    default="bench",
    metavar="DIR",
    show_default=True,
    help="For bench.json and bench.png.",
)
@click.option("--repeats", default=3, type=click.IntRange(1), show_default=True, help="Rounds.")
@click.option(
    "--copies",
    default=9,
    type=click.IntRange(2),
    show_default=True,
    help="Spark reads so many copies, against one.",
)
@click.option(
    "--only",
    default=",".join(GROUPS),
    metavar="NAMES",
    show_default=True,
    help="The groups to measure, or single peers such as pandas.",
)
@options.detection
@options.configuration
def command(
    inputs: tuple[str, ...], output: str, repeats: int, copies: int, only: str, **flags: Any
) -> None:
    """Measure throughput on local files, by stage and beside other tools, in one run."""
    settings, folder = options.settings_from(flags), Path(output)
    groups = [name.strip() for name in only.split(",")]
    with failures_as(UsageError, f"Cannot write to {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
    report = benchmark(
        inputs, settings, groups, repeats, copies, lambda line: click.echo(line, err=True)
    )
    click.echo("\n".join(_lines(report)))
    (folder / "bench.json").write_text(json.dumps(report, indent=2) + "\n")
    if find_spec("matplotlib"):
        from tablejob.bench.chart import draw

        draw(report, folder / "bench.png")
        click.echo(f"Wrote {folder / 'bench.json'} and {folder / 'bench.png'}")
    else:
        click.echo(f"Wrote {folder / 'bench.json'}; the chart needs the extra `bench`")


def _lines(report: Mapping[str, Any]) -> Iterator[str]:
    size, machine = report["input"], report["machine"]
    results = sorted(report["results"], key=lambda result: GROUPS.index(result["group"]))
    yield (
        f"{counted(size['pages'], 'page')}, {counted(size['workbooks'], 'workbook')}, "
        f"{size['bytes'] / 1e6:,.1f} MB; {machine['processor']}, "
        f"{counted(machine['cores'], 'core')}; medians of {counted(report['repeats'], 'round')}\n"
    )
    yield from aligned([_HEADER, *map(_row, results)], right_from=2)
    yield "* An estimate: core-hours for 3 billion pages like these, downloads aside.\n"
    if staged := [result for result in results if result["stage_seconds"]]:
        rows = [[r["title"], *(f"{s:.2f}" for s in r["stage_seconds"].values())] for r in staged]
        yield from aligned([["Seconds by stage", *staged[0]["stage_seconds"]], *rows], right_from=1)
        yield ""
    ratios = [[r["title"], f"{r['median']:.2f}", _range(r)] for r in report["ratios"].values()]
    yield from aligned(ratios, right_from=1)
    for result in (result for result in results if result["key"] == "spark"):
        yield f"Peak memory of a worker with its child: {result['worker_bytes'] / 1e6:,.0f} MB"
    yield from (f"Not measured: {title} {why}" for title, why in report["skipped"].items())


def _row(result: Mapping[str, Any]) -> list[str]:
    rates = ("pages_per_core_second", "megabytes_per_core_second", "estimated_crawl_core_hours")
    return [
        result["group"],
        result["title"],
        str(result["cores"]),
        f"{result['seconds']['median']:.2f}",
        _range(result["seconds"]),
        *(f"{result[name]:,.0f}" if result[name] else "noise" for name in rates),
    ]


def _range(spread: Mapping[str, float]) -> str:
    return f"{spread['least']:.2f} to {spread['most']:.2f}"
