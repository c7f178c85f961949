"""What the product makes of an input. `python -m tests.fuzz.outcomes` serves this over a pipe."""

import pickle
import sys
import traceback

from tablejob import Refused, Settings
from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.pipeline import pipeline_for
from tablejob.pipeline.arrow import as_arrow
from tests.archives.reading import read

# `all` has every table described; `learned` runs the features. A huge grid is refused early.
SETTINGS = [Settings(detector=name, keep="all", max_slots=5000) for name in ("all", "learned")]


def tables(document, settings):
    try:
        results = pipeline_for(settings).tables(document, Tally())
    except Refused as error:
        return [{"refused": error.reason}]
    batch = as_arrow(results)
    batch.validate(full=True)
    return batch.to_pylist() + [each._asdict() for each in results if isinstance(each, Problem)]


def outcome(kind, data):
    """A list of dicts. Any exception but a refusal is a fault, and is given as one."""
    try:
        if kind == "archive":
            found = read(data)
            return [{"documents": found.documents, "problems": found.problems}]
        is_csv = kind == "csv"
        document = Document(data, is_csv, "fuzz", media_type="text/csv" if is_csv else "text/html")
        return [row for settings in SETTINGS for row in tables(document, settings)]
    except Exception:
        return [{"fault": traceback.format_exc()}]


if __name__ == "__main__":
    while sys.stdin.buffer.peek(1):
        pickle.dump(outcome(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()
