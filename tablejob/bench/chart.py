"""A benchmark's results as a picture: the rates, and where the job's time goes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

_OURS, _THEIRS = "#2b6cb0", "#a0aec0"


def draw(report: Mapping[str, Any], path: Path) -> None:
    results = [result for result in report["results"] if result["pages_per_core_second"]]
    figure = Figure(figsize=(12, 2 + 0.3 * max(len(results), 7)), layout="constrained")
    rates, stages = figure.subplots(1, 2, width_ratios=[3, 2])
    _rates(rates, results)
    job = next((result for result in results if result["stage_seconds"]), None)
    job = next((result for result in results if result["key"] == "process"), job)
    if job:
        _bars(stages, job["stage_seconds"], f"Seconds by stage: {job['title']}", "{:.2f}", _OURS)
    else:
        stages.set_axis_off()
    figure.savefig(path, dpi=110)


def _rates(axes: Axes, results: list[dict[str, Any]]) -> None:
    rates = {f"{r['group']}: {r['title']}": r["pages_per_core_second"] for r in results}
    colours = [_THEIRS if result["group"] == "peers" else _OURS for result in results]
    _bars(axes, rates, "Pages a second for each core", "{:,.0f}", colours)


def _bars(axes: Axes, values: Mapping[str, float], title: str, form: str, colours: Any) -> None:
    axes.bar_label(
        axes.barh(list(values), list(values.values()), color=colours), fmt=form, padding=3
    )
    axes.set_title(title, loc="left")
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.spines[["top", "right"]].set_visible(False)
