"""The report as a whole."""

import json
from collections.abc import Iterator
from importlib.resources import files

from tablejob.report import charts
from tablejob.report.charts import card, histogram, number, ranking
from tablejob.report.facts import Facts
from tablejob.report.gallery import gallery, legend
from tablejob.report.run_cards import dedup_cards, outcome_cards, time_cards
from tablejob.report.survey import Survey
from tablejob.report.tags import Content, Markup, tag

# Should escaping ever fail, the browser still runs and fetches nothing.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_ROW_BINS = (1, 3, 6, 11, 21, 51, 101, 1001)
_COLUMN_BINS = (1, 2, 3, 4, 5, 7, 11, 21)


def render_page(facts: Facts) -> str:
    name = facts.address.rpartition("/")[2]
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    head = (
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", http_equiv="X-DNS-Prefetch-Control", content="off"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{name} · tablejob report"),
        tag("style", Markup(style)),
    )
    is_dedup = "dedup" in facts.metrics
    body = (
        tag("header", tag("h1", name, title=facts.address), tag("p", _made_by(facts))),
        (tag("p.alert", alert) for alert in _alerts(facts)),
        tag("dl.tiles", (tag("div", tag("dt", k), tag("dd", v)) for k, v in _headlines(facts))),
        tag("div.cards", outcome_cards(facts)),
        _part("Duplicates", None, tag("div.cards", dedup_cards(facts))) if is_dedup else None,
        _contents(facts),
        _galleries(facts),
        _part("Time", " · ".join(_totals_of_time(facts)), tag("div.cards", time_cards(facts))),
        _settings(facts),
    )
    return f"<!DOCTYPE html>\n{tag('html', tag('head', head), tag('body', body), lang='en')}\n"


def _part(title: str, remark: Content, content: Content) -> Markup:
    return tag("section", tag("header", tag("h2", title), tag("p", remark)), content)


def _made_by(facts: Facts) -> str:
    metrics = facts.metrics
    detector = metrics["settings"].get("detector")
    judged = f"detector {detector}" if detector else "several detectors"
    return f"tablejob {metrics['product_version']} · {metrics['job']} · {judged}"


def _alerts(facts: Facts) -> Iterator[str]:
    counts = facts.metrics["counts"]
    if not facts.metrics["finished"]:
        yield "This run is in progress or was interrupted. Here is what it has written so far."
    if facts.metrics.get("dedup", {}).get("unfinished_runs"):
        yield "This corpus was made from a run that had not finished."
    bad = [f"{n:,} {how}" for how in ("damaged", "failed") if (n := counts[f"inputs_{how}"])]
    if bad:
        yield f"Not every input was read whole: {' and '.join(bad)} of {counts['inputs']:,}."


def _headlines(facts: Facts) -> Iterator[tuple[str, str]]:
    metrics, counts = facts.metrics, facts.metrics["counts"]
    if "dedup" in metrics:
        yield "Tables after dedup", number(metrics["dedup"]["tables_written"])
    yield "Genuine tables", number(counts["genuine_tables"])
    if counts["pages"] or not counts["workbooks"]:
        yield "Pages", number(counts["pages"])
    if counts["workbooks"]:
        yield "Workbooks", number(counts["workbooks"])
    yield "Inputs", number(counts["inputs"])
    yield "Read", charts.byte_size(counts["bytes"])
    yield "Errors", number(counts["errors"])


def _totals_of_time(facts: Facts) -> Iterator[str]:
    seconds, rate = facts.metrics["seconds"], facts.metrics["rates"]["pages_per_second"]
    if seconds["wall"]:
        yield f"{charts.duration(seconds['wall'])} for {facts.metrics['job']}"
    if rate:
        yield f"{rate:,.1f} pages a second"
    if seconds["task_cpu"]:
        yield f"{charts.duration(seconds['task_cpu'])} of CPU to read the inputs"


def _contents(facts: Facts) -> Markup:
    survey = facts.survey
    if not survey.genuine:
        return _part("Genuine tables", None, tag("p.card.none", "There are no genuine tables."))
    remark = f"Counted over all {survey.genuine:,}."
    if survey.files_read < survey.files:
        drawn = f"{survey.files_read:,} of the {survey.files:,} files, drawn at random"
        remark = f"Counted over a sample: the {survey.genuine:,} in {drawn}."
    return _part("Genuine tables", remark, tag("div.cards", _content_cards(survey)))


def _content_cards(survey: Survey) -> Iterator[Markup]:
    counts = survey.counts
    yield card("Rows", histogram(counts["n_rows"], _ROW_BINS))
    yield card("Columns", histogram(counts["n_cols"], _COLUMN_BINS))
    if any(counts["kind"]):
        yield card("Kinds", ranking(counts["kind"]))
    else:
        yield card("Kinds", tag("p.none", "The structure of these tables was not worked out."))
    yield card("Languages", ranking(counts["language"]))
    yield card("Hosts", ranking(counts["host"], "no host"))
    if len(counts["score"]) > 1:  # a rule gives 1 to all that it keeps
        tenths = range(9, min(counts["score"]) - 1, -1)
        bars = [(f"{at / 10:.1f}–{(at + 1) / 10:.1f}", counts["score"][at]) for at in tenths]
        yield card("Scores", charts.bar_chart(bars))


def _galleries(facts: Facts) -> Iterator[Markup]:
    if facts.genuine:
        has_roles = any(excerpt.table.row_roles for excerpt in facts.genuine)
        remark = (f"{len(facts.genuine):,} drawn at random.", legend() if has_roles else None)
        yield _part("Gallery", remark, gallery(facts.genuine))
    if facts.rejected:
        drawn = f"{len(facts.rejected):,} drawn at random, from each reason in turn."
        yield _part("Rejected tables", drawn, gallery(facts.rejected))


def _settings(facts: Facts) -> Markup:
    metrics, dedup = facts.metrics, facts.metrics.get("dedup", {})
    named = {
        "folder": facts.address,
        **{name: dedup[name] for name in ("runs", "filters") if dedup.get(name)},
        **{f"model: {name}": digest for name, digest in metrics["models"].items()},
        **metrics["settings"],
    }
    rows = ((k, json.dumps(v, ensure_ascii=False)) for k, v in named.items() if v is not None)
    return tag("details.card", tag("summary", "Settings"), charts.listing(("Name", "Value"), rows))
