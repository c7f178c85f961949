"""The charts of each part of the page, by their titles."""

from typing import TypeAlias

from tablejob.core.stopwatch import STAGES
from tablejob.output.metrics import Metrics
from tablejob.report.charts import Chart, bar_chart, duration, histogram, ranking, tenths
from tablejob.report.survey import Survey

Cards: TypeAlias = dict[str, Chart]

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
    "already_held": "Already held",
    "exact_duplicates": "Exact duplicates",
    "near_duplicates": "Near duplicates",
    "over_limit": "Over the limit",
    "tables_written": "Kept",
}
_ROW_BINS = (1, 3, 6, 11, 21, 51, 101, 1001)
_COLUMN_BINS = (1, 2, 3, 4, 5, 7, 11, 21)
_COPY_BINS = (1, 2, 3, 6, 11, 101, 1001)


def funnel(metrics: Metrics) -> Chart:
    counts = metrics["counts"]
    knows_pages = counts["records"] or not counts["tables"]  # a user's own job tells only tables
    optional = ("workbooks", "sheets") if knows_pages else _FUNNEL.keys() - {"genuine_tables"}
    steps = (name for name in _FUNNEL if counts.get(name) or name not in optional)
    return bar_chart(((_FUNNEL[name], counts.get(name, 0)) for name in steps), whole=0)


def stages(metrics: Metrics) -> Chart:
    seconds = ((stage, metrics["seconds"].get(stage, 0)) for stage in STAGES)
    return bar_chart(seconds, shown=duration, note="Summed over all tasks.")


def dedup_cards(metrics: Metrics, survey: Survey) -> Cards:
    dedup = metrics["dedup"]
    always = {"exact_duplicates", "tables_written", "near_duplicates" if dedup["near"] else None}
    bars = ((_DEDUP[name], dedup[name]) for name in _DEDUP if dedup.get(name) or name in always)
    threshold = metrics["settings"]["near_threshold"]
    note = f"Near means a similarity of {threshold} or more." if dedup["near"] else None
    return {
        "Tables read": bar_chart(bars, dedup["tables_read"], note=note),
        "Copies of a genuine table": histogram(survey.counts["copies"], _COPY_BINS),
    }


def content_cards(survey: Survey) -> Cards:
    counts = survey.counts
    no_kinds = Chart([], "The structure of these tables was not worked out.")
    cards = {
        "Rows": histogram(counts["n_rows"], _ROW_BINS),
        "Columns": histogram(counts["n_cols"], _COLUMN_BINS),
        "Kinds": ranking(counts["kind"]) if any(counts["kind"]) else no_kinds,
        "Languages": ranking(counts["language"]),
        "Hosts": ranking(counts["host"], "no host"),
    }
    if len(counts["score"]) > 1:  # a rule gives 1 to all that it keeps
        cards["Scores"] = tenths(counts["score"])
    return cards


def signal_cards(survey: Survey) -> Cards:
    counts, whole = survey.signals.counts, survey.signals.tables
    cards = {
        "Languages of the text": ranking(counts["text_language"]),
        "Share of empty texts": tenths(counts["empty_share"]),
        "Share of numbers": tenths(counts["numeric_share"]),
        "Personal data": ranking(counts["personal_data"], "none seen", whole),
    }
    if "boilerplate" in counts:
        cards["Boilerplate"] = ranking(counts["boilerplate"], "none")
    for column, title in ("published_at", "Year published"), ("modified_at", "Year modified"):
        if column in counts:
            cards[title] = ranking(counts[column], "not declared")
    return cards


def wide_cards(survey: Survey) -> Cards:
    """Those with long labels."""
    kept, note = survey.signals.kept(), "Each filter on its own."
    cards = {"What each filter would keep": bar_chart(kept, survey.signals.tables, note=note)}
    if licences := survey.signals.counts.get("license"):
        cards["Licences"] = ranking(licences, "none declared")
    return cards
