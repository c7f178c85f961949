"""What a run read, refused, removed and spent."""

from collections.abc import Iterator

from tablejob.core.tally import STAGES
from tablejob.output.metrics import Metrics
from tablejob.report.charts import (
    bar_chart,
    byte_size,
    card,
    duration,
    histogram,
    listing,
    number,
    ranking,
)
from tablejob.report.facts import Facts
from tablejob.report.tags import Markup, shortened, tag

_FUNNEL = {
    "records": "Records",
    "pages": "Pages",
    "pages_with_table": "Pages with a table",
    "workbooks": "Workbooks",
    "sheets": "Sheets",
    "tables": "Tables",
    "leaf_tables": "Leaf tables",
    "genuine_tables": "Genuine tables",
}
_DEDUP = {
    "filtered_out": "Rejected or filtered out",
    "exact_duplicates": "Exact duplicates",
    "near_duplicates": "Near duplicates",
    "over_limit": "Over the limit",
    "tables_written": "Kept",
}
_COPY_BINS = (1, 2, 3, 6, 11, 101, 1001)


def outcome_cards(facts: Facts) -> Iterator[Markup]:
    metrics = facts.metrics
    yield _funnel(metrics)
    yield card("Rejections by reason", ranking(metrics["rejections"]), look=".amber")
    yield card("Errors by reason", ranking(metrics["error_reasons"]), look=".red")
    if facts.error_examples:
        yield _error_examples(facts)


def time_cards(facts: Facts) -> Iterator[Markup]:
    stages = [(stage, facts.metrics["seconds"].get(stage, 0)) for stage in STAGES]
    yield card("Time by stage", bar_chart(stages, shown=duration), note="Summed over all tasks.")
    rows = [
        (
            tag("span", shortened(row["source"].rpartition("/")[2], 80), title=row["source"]),
            tag("span" if row["status"] == "done" else "span.bad", row["status"]),
            byte_size(row["bytes"] or 0),
            number(row["pages"] or 0),
            number(row["genuine_tables"] or 0),
            duration(row["seconds"]),
        )
        for row in facts.slowest
    ]
    header = ("Input", "Status", "Read", "Pages", "Genuine", "Time")
    content = listing(header, rows, ".figures") if rows else tag("p.none", "None.")
    yield card("Slowest inputs", content, look=".double")


def _funnel(metrics: Metrics) -> Markup:
    counts = metrics["counts"]
    optional = ("workbooks", "sheets")
    steps = [name for name in _FUNNEL if counts.get(name) or name not in optional]
    bars = [(_FUNNEL[name], counts.get(name, 0)) for name in steps]
    return card("From records to genuine tables", bar_chart(bars, whole=0))


def dedup_cards(facts: Facts) -> Iterator[Markup]:
    dedup = facts.metrics["dedup"]
    always = {"exact_duplicates", "tables_written"} | (
        {"near_duplicates"} if dedup["near"] else set()
    )
    bars = [(label, dedup[name]) for name, label in _DEDUP.items() if dedup[name] or name in always]
    threshold = facts.metrics["settings"]["near_threshold"]
    note = f"Near means a similarity of {threshold} or more." if dedup["near"] else None
    yield card("Tables read", bar_chart(bars, dedup["tables_read"]), note=note)
    yield card("Copies of a genuine table", histogram(facts.survey.counts["copies"], _COPY_BINS))


def _error_examples(facts: Facts) -> Markup:
    rows = (
        (
            tag("span.bad", error["reason"]),
            shortened(error["url"] or error["source"] or "", 160),
            shortened(error["detail"] or "", 300),
        )
        for error in facts.error_examples
    )
    content = listing(("Reason", "Where", "What"), rows)
    return card("One error of each reason", content, note="All are in errors/.", look=".full")
