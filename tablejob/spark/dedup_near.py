"""Near duplicates: MinHash proposes pairs, their rows confirm them, and the better table stays.

A table gives way only to a survivor that it resembles itself, so no chain of small steps
merges tables that are unlike.
"""

from collections.abc import Iterator
from functools import partial, reduce

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from tablejob.corpus.minhash import Banding
from tablejob.corpus.similarity import COMPARED_COLUMNS, row_hashes
from tablejob.spark.versions import settled
from tablejob.spark.visiting import Places, merge_join

_HASHES = pa.list_(pa.int64())
_SKETCHES = pa.schema({"place": pa.int64(), "rows": _HASHES, "buckets": _HASHES})
_TABLES_AT_ONCE = 256


def without_near_duplicates(distinct: DataFrame, places: Places, threshold: float) -> DataFrame:
    """The survivors among tables of different grids, each with the `copies` of its group."""
    sketches = settled(
        merge_join(_sketched(distinct, places, threshold), _ranked(distinct), "place")
    )
    merges = _merges(settled(_confirmed(_candidates(sketches), sketches, sketches, threshold)))
    takers = merge_join(merges, distinct, "place").groupBy(F.col("better").alias("place"))
    gains = takers.agg(F.sum("copies").alias("gained"))
    survivors = merge_join(merge_join(distinct, merges, "place", "anti"), gains, "place", "left")
    return survivors.withColumn("copies", F.expr("copies + coalesce(gained, 0)")).drop("gained")


def resembling(
    distinct: DataFrame, places: Places, held: DataFrame, held_places: Places, threshold: float
) -> DataFrame:
    """The `place` of each table that resembles one of another corpus."""
    ours = settled(_sketched(distinct, places, threshold))
    # At random, so that a table's buckets propose different members of a family of versions.
    rank = F.struct(F.xxhash64("rows", "bucket").alias("lot"), "place")
    theirs = settled(_sketched(held, held_places, threshold))
    members = theirs.select(F.xxhash64("rows").alias("rows"), "place", _bucket())
    bests = members.groupBy("bucket").agg(F.min(rank).getField("place").alias("better"))
    pairs = merge_join(ours.select("place", _bucket()), bests, "bucket").drop("bucket").distinct()
    confirmed = _confirmed(pairs, ours, theirs.withColumn("rank", F.lit(0)), threshold)
    return confirmed.select("place").distinct()


def _sketched(keys: DataFrame, places: Places, threshold: float) -> DataFrame:
    sketch = partial(_sketches, banding=Banding.for_threshold(threshold))
    return places.visit(keys.select("place"), places.tasks, COMPARED_COLUMNS, sketch, _SKETCHES)


def _sketches(
    parts: Iterator[tuple[pa.Table, pa.Table]], banding: Banding
) -> Iterator[pa.RecordBatch]:
    for keys, tables in parts:
        for batch in tables.append_column("place", keys["place"]).to_batches(_TABLES_AT_ONCE):
            rows = [row_hashes(table) for table in batch.to_pylist()]
            buckets = [banding.buckets(hashes) for hashes in rows]
            yield pa.record_batch([batch["place"], rows, buckets], schema=_SKETCHES)


def _bucket() -> Column:
    return F.explode("buckets").alias("bucket")


def _ranked(distinct: DataFrame) -> DataFrame:
    """Lower is better. The hash breaks ties at random, which keeps the rounds of merging few."""
    order = ("flaws", -F.col("copies"), F.xxhash64("content_hash"), "place")
    return distinct.select("place", F.struct(*order).alias("rank"))


def _candidates(sketches: DataFrame) -> DataFrame:
    """Each table with the best of each of its buckets: n pairs for a bucket of n, not n squared."""
    members = sketches.select(_bucket(), "rank")
    bests = members.groupBy("bucket").agg(F.min("rank").alias("best"), F.count("*").alias("size"))
    pairs = merge_join(members, bests.where("size > 1"), "bucket").where("rank.place != best.place")
    return pairs.select("rank.place", F.col("best.place").alias("better")).distinct()


def _confirmed(
    pairs: DataFrame, sketches: DataFrame, betters: DataFrame, threshold: float
) -> DataFrame:
    theirs = betters.selectExpr("place as better", "rows as better_rows", "rank as better_rank")
    both = merge_join(
        merge_join(pairs, sketches.select("place", "rows"), "place"), theirs, "better"
    )
    shared = F.size(F.array_intersect("rows", "better_rows"))
    similarity = shared / (F.size("rows") + F.size("better_rows") - shared)
    scored = both.select("place", "better", "better_rank", similarity.alias("similarity"))
    return scored.where(F.col("similarity") >= threshold)


def _merges(pairs: DataFrame) -> DataFrame:
    """For each table that goes, the `better` survivor that takes it.

    In each round, tables that resemble nothing better survive, and take those that resemble them.
    """
    rounds = [pairs.select("place", "better").limit(0)]
    nearest = F.min_by("better", F.struct(-F.col("similarity"), "better_rank")).alias("better")
    while not pairs.isEmpty():
        to_survivors = merge_join(pairs, _as_better(pairs), "better", "anti")
        taken = settled(to_survivors.groupBy("place").agg(nearest))
        others = merge_join(pairs, taken, "place", "anti")
        pairs = settled(merge_join(others, _as_better(taken), "better", "anti"))
        rounds.append(taken)
    return reduce(lambda merges, more: merges.unionByName(more), rounds)


def _as_better(frame: DataFrame) -> DataFrame:
    return frame.select(F.col("place").alias("better"))
