"""The staged plan, in plain DataFrame code: pages, leaf tables, the UDFs, a filter, a write.

It is slower than the fused plan, which parses each page once, and it does not resume.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

from pyspark import StorageLevel
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_type

from tablejob.core.tally import Tally
from tablejob.errors import DAMAGE_REASONS, FAILURE_REASONS, INPUT_REASONS, UsageError
from tablejob.output import folder, schema
from tablejob.output.mark_index import stored_summaries
from tablejob.output.metrics import metrics_of, read_metrics, write_metrics
from tablejob.output.parquet import write_rows
from tablejob.output.summaries import Summary, summarise
from tablejob.pipeline import pipeline_for
from tablejob.pipeline.reading import find_inputs
from tablejob.settings import Settings
from tablejob.spark.folders import read_folder, write_folder
from tablejob.spark.frames import STRUCTURE_COLUMNS, leaf_tables, page_tables, read_pages
from tablejob.spark.session import spark_session
from tablejob.spark.udfs import judgement
from tablejob.storage.addresses import is_http
from tablejob.storage.opening import store_at
from tablejob.storage.store import Store
from tablejob.work.batches import PAGE_TABLES
from tablejob.work.run import Result
from tablejob.work.scoring import Judgement, structured_batches

# The staged plan sees pages, not bytes and records; a second scoring takes these from the first.
_FROM_READING = ("bytes", "records", "pages", "pages_with_table", "tables", "workbooks", "sheets")
# These use the context and join nested tables, which a column UDF cannot.
_NEED_THE_PAGE = ("rules", "learned")
_PLACE = ("source", "record_offset", "url")


def score(
    names: Sequence[str], output: str, settings: Settings, overwrite: bool, verbose: bool = False
) -> Result:
    """Score the leaf tables of archives, or the `html` of one earlier `--keep all` run."""
    started = time.perf_counter()
    store, models = store_at(output, settings), pipeline_for(settings).models
    earlier = _earlier_run(names, store, settings)
    if folder.earlier_run(store) and not overwrite:
        raise UsageError(
            f"{store.address} holds an output already; give --overwrite to replace it."
        )
    sources = [] if earlier else [item.source for item in find_inputs(names, settings)[0]]
    with spark_session(settings.master, verbose) as spark, ExitStack() as cached:
        folder.claim_whole(store, cached)
        folder.begin(store, metrics_of("score", settings, models, finished=False), overwrite)
        if earlier:
            judged = _with_structure(_judged(_stored_rows(spark, earlier), settings), settings)
            known = _stored_summaries(earlier)
        else:
            pages = _cached(_lean(read_pages(spark, names, settings=settings)), cached)
            judged, known = _tables_of(pages, settings), _page_counts(pages, sources)
            if settings.detector in _NEED_THE_PAGE:
                _add_leaf_counts(pages, settings, known)
        judged = _cached(judged, cached)
        write_folder(_kept(judged, settings), store, "tables")
        write_folder(judged.where("error is not null").select(*_PLACE, "error.*"), store, "errors")
        summaries = _summaries(judged, known)
    write_rows(store, "inputs/part-00000.parquet", summaries, schema.INPUTS)
    seconds = time.perf_counter() - started
    rate = sum(summary["pages"] for summary in summaries) / seconds
    metrics = metrics_of(
        "score", settings, models, summaries, wall_seconds=seconds, pages_per_second=rate
    )
    write_metrics(store, metrics)
    return Result(store, metrics, summaries, resumed=0)


def _tables_of(pages: DataFrame, settings: Settings) -> DataFrame:
    tables = partial(page_tables, pages, settings=settings, keep="all", markup=True)
    if settings.detector in _NEED_THE_PAGE:
        return tables()
    return _judged(tables(detector="all"), settings)


def _judged(rows: DataFrame, settings: Settings) -> DataFrame:
    """Only HTML is judged: a workbook's tables and the rows of errors stay as they are."""
    scored = rows.withColumn("judgement", judgement("html", settings))
    fresh = {name: F.col(f"judgement.{name}") for name in Judgement._fields}
    fresh["detector"] = F.lit(settings.detector)
    is_html = F.col("html").isNotNull()
    judged = scored.withColumns(
        {k: F.when(is_html, v).otherwise(F.col(k)) for k, v in fresh.items()}
    )
    has_structure = F.col("genuine") & F.lit(settings.structure)
    structure = {name: F.when(has_structure, F.col(name)) for name in STRUCTURE_COLUMNS}
    return judged.withColumns(structure).select(PAGE_TABLES.names)


def _with_structure(rows: DataFrame, settings: Settings) -> DataFrame:
    if not settings.structure:
        return rows
    return rows.mapInArrow(partial(structured_batches, settings=settings), rows.schema)


def _kept(judged: DataFrame, settings: Settings) -> DataFrame:
    tables = judged.where("error is null")
    tables = tables if settings.keep == "all" else tables.where("genuine")
    return tables if settings.markup else tables.withColumn("html", _null("html"))


def _null(column: str) -> Column:
    return F.lit(None).cast(from_arrow_type(schema.TABLES.field(column).type))


def _lean(pages: DataFrame) -> DataFrame:
    """Pages without a table are only counted, so their markup need not be kept."""
    return pages.withColumn("html", F.when(F.col("html").rlike("(?i)<table"), F.col("html")))


def _cached(frame: DataFrame, stack: ExitStack) -> DataFrame:
    stack.callback(frame.persist(StorageLevel.DISK_ONLY).unpersist)
    return frame


def _earlier_run(names: Sequence[str], output: Store, settings: Settings) -> Store | None:
    if len(names) != 1 or is_http(names[0]):
        return None
    store = store_at(names[0], settings)
    with folder.failures_as(UsageError, f"Cannot read {store.address}"):
        metrics = read_metrics(store)
    if not metrics:
        return None
    if store.address == output.address:
        raise UsageError("The output must be another folder than the run that is scored again.")
    if metrics["settings"].get("keep") != "all" or not metrics["settings"].get("markup"):
        raise UsageError("Only a run with --keep all and without --no-html can be scored again.")
    return store


def _stored_rows(spark: SparkSession, store: Store) -> DataFrame:
    errors = read_folder(spark, store, "errors")
    errors = errors.select(*_PLACE, F.struct("reason", "detail").alias("error"))
    return read_folder(spark, store, "tables").unionByName(errors, allowMissingColumns=True)


def _stored_summaries(store: Store) -> dict[str, Summary]:
    return {row["source"]: row for row in stored_summaries(store)}


def _page_counts(pages: DataFrame, sources: Sequence[str]) -> dict[str, Summary]:
    is_page = F.col("error").isNull() | ~F.col("error.reason").isin(*INPUT_REASONS)
    counts = dict(map(tuple, pages.where(is_page).groupBy("source").count().collect()))
    return {source: {"pages": counts.get(source, 0)} for source in sources}


def _add_leaf_counts(pages: DataFrame, settings: Settings, known: dict[str, Summary]) -> None:
    """Where tables are joined, the rows that come out no longer tell how many leaves there were."""
    leaves = leaf_tables(pages, settings=settings).where("error is null")
    for source, count in leaves.groupBy("source").count().collect():
        known[source]["leaf_tables"] = count


def _summaries(judged: DataFrame, known: dict[str, Summary]) -> list[Summary]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    groups = judged.groupBy("source", "is_leaf", "genuine", "reason", F.col("error.reason"))
    for source, is_leaf, genuine, rejection, error, count in groups.count().collect():
        tally = tallies[source]
        if error:
            tally.counts["errors"] += count
            tally.error_reasons[error] += count
            tally.damaged |= error in DAMAGE_REASONS
            tally.failed |= error in FAILURE_REASONS
        else:
            tally.counts.update(
                leaf_tables=count * bool(is_leaf), genuine_tables=count * bool(genuine)
            )
            tally.rejections.update({rejection: count} if rejection else {})
    return [
        summarise(
            source,
            before.get("size"),
            tallies[source],
            **{name: before.get(name) for name in _FROM_READING},
            leaf_tables=before.get("leaf_tables", tallies[source].counts["leaf_tables"]),
        )
        for source, before in known.items()
    ]
