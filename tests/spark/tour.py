"""Use all that runs on Spark once, in one session: `tour.py MASTER FOLDER INPUT...`.

test_versions.py runs this in each environment, where there is no pytest.
"""

import contextlib
import io
import pickle
import sys
import warnings
from pathlib import Path

import pyspark

import tablejob.spark as on_spark
from tablejob.cli import main
from tablejob.spark.session import spark_session


def command(*arguments):
    sys.argv = ["tablejob", *map(str, arguments)]
    try:
        main()
    except SystemExit as ended:
        return ended.code


def rows(frame):
    return sorted((row.asDict(recursive=True) for row in frame.collect()), key=repr)


def tour(spark, folder, inputs):
    found = {"version": pyspark.__version__, "session": type(spark).__module__}
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always", UserWarning)
        found["metrics"] = on_spark.extract(spark, inputs, folder / "extracted")
        on_spark.register(spark)
    found["warnings"] = " ".join(str(warning.message) for warning in warned)
    found["statuses"] = [
        command("dedup", folder / "extracted", "--near", "-o", folder / "unique"),
        command("score", *inputs, "--detector", "rl+cs+dg", "-o", folder / "scored"),
    ]
    pages = on_spark.read_pages(spark, inputs)
    on_spark.write_corpus(on_spark.page_tables(pages), folder / "written")
    on_spark.leaf_tables(pages).createOrReplaceTempView("leaves")
    udfs = "row_ratio(html) a, row_distance(html) b, simple_matching(html) c, is_genuine(html) d"
    found["udfs"] = rows(spark.sql(f"select url, {udfs}, is_genuine(html, 'all') e from leaves"))
    if not pyspark.__version__.startswith("3."):
        found["source"] = rows(spark.read.format("warc").load(inputs)) == rows(pages)
    with contextlib.redirect_stdout(io.StringIO()) as plan:
        pages.join(on_spark.read_pages(spark, inputs), "url").explain()
    found["plan"] = plan.getvalue()
    return found


if __name__ == "__main__":
    master, folder, *inputs = sys.argv[1:]
    with spark_session(master) as spark:
        spark.conf.set("spark.sql.shuffle.partitions", 2)
        Path(folder, "found.pickle").write_bytes(pickle.dumps(tour(spark, Path(folder), inputs)))
