"""Does the time stay linear on pages that are built to be quadratic?

python benchmarks/growth.py [SIZE] [WORD]

Each case (whose name holds WORD) runs at SIZE (2,000) and at 8 times that. Linear time gives a
ratio near 8, and quadratic time one near 64.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress

from tablejob import Refused, Settings
from tablejob.core.document import Document
from tablejob.core.tally import Tally
from tablejob.pipeline import pipeline_for
from tablejob.pipeline.arrow import as_arrow

TIMES = 8
ROWS = "<tr><th>Crop<th>Tonnes<tr><td>Oats<td>120<tr><td>Rye<td>85"
TABLE = f"<table>{ROWS}</table>"


def many(piece: str, n: int) -> str:
    return "".join(piece.replace("#", str(number)) for number in range(n))


def in_cell(content: str) -> str:
    return f"<table>{ROWS}<tr><td>Hay<td>{content}</table>"


def in_rows(rows: str) -> str:
    return f"<table>{ROWS}{rows}</table>"


CASES: dict[str, Callable[[int], str]] = {
    "tables side by side": lambda n: TABLE * (n // 8),
    "tables under headings": lambda n: many(f"<h2>Part #</h2><p>Text #</p>{TABLE}", n // 8),
    "tables after empty elements": lambda n: "<span></span>" * n + TABLE * (n // 8),
    "tables in one cell": lambda n: in_cell(TABLE * (n // 8)),
    "tables of one row": lambda n: many("<table><tr><td>a#<td>#</table>", n // 4),
    "tables under a long heading": lambda n: f"<h2>{'<b>a</b> ' * n}</h2>" + TABLE * (n // 8),
    "tables under a long class": lambda n: f"<div class='{many('c# ', n)}'>" + TABLE * (n // 8),
    "style rules": lambda n: (
        f"<style>{many('.c#{display:none}', n)}</style>"
        + in_rows(many("<tr><td class=d#>a<td><b class=c#>x</b>#", n))
    ),
    "style rules for one class": lambda n: (
        f"<style>{many('x#.c{display:none}', n)}</style>" + in_rows("<tr><td class=c>a<td>1" * n)
    ),
    "style sheets": lambda n: many(f"<style>.c#{{display:none}}</style>{TABLE}", n // 8),
    "style comments left open": lambda n: f"<style>{'/* .a{' * n}</style>{in_cell('<b class=a>1')}",
    "classes of one cell": lambda n: in_cell(f"<span class='{many('c# ', n * 4)}'>1</span>"),
    "superscripts in a cell": lambda n: in_cell(many("a<sup>#</sup> ", n)),
    "footnotes in a cell": lambda n: in_cell(many("1<sup><a href='&num;n'>[#]</a></sup>", n)),
    "struck texts in a cell": lambda n: in_cell(many("<s>#</s>1<br>", n)),
    "spoken texts in a cell": lambda n: in_cell(many("<span class=sr-only>s#</span>1", n)),
    "spoken texts in a column": lambda n: in_rows(many("<tr><td>a<td><i class=sr-only>s#</i>1", n)),
    "spoken texts in a row": lambda n: (
        f"<table><tr>{many('<th>h#', n)}<tr>{many('<td><i class=sr-only>s#</i>1', n)}</table>"
    ),
    "links and icons in a cell": lambda n: in_cell(many("<a href=#><img alt=i#></a>", n)),
    "different headers": lambda n: in_rows(many("<tr><th>A#<th>B#<tr><td>a<td>1<tr><td>b<td>2", n)),
    "header rows": lambda n: f"<table><thead>{many('<tr><th>A#<th>B#', n)}<tbody>{ROWS}</table>",
    "sections": lambda n: in_rows(many("<tr><th colspan=2>Part #<tr><td>a<td>1", n)),
    "columns of one name": lambda n: f"<table><tr>{'<th>A' * n}{('<tr>' + many('<td>#', n)) * 2}",
    "columns of signs": lambda n: f"<table><tr>{'<th><th>A' * n}{('<tr>' + '<td>$<td>1' * n) * 2}",
    "units in a column": lambda n: in_rows(many("<tr><td>a<td>1 u#", n)),
    "placeholders in a column": lambda n: in_rows(many("<tr><td>a<td>no #<tr><td>b<td>#" * 2, n)),
    "cells that span all rows": lambda n: in_rows("<tr><td rowspan=0>a" + "<tr><td>1" * n),
    "digits": lambda n: in_cell("1 " * n * 8),
    "almost addresses": lambda n: in_cell("a." * n * 4 + "@" + "a-" * n * 4 + "@" * n + "1:" * n),
    "brackets": lambda n: in_cell("[(" * n * 4 + "*" * n * 4),
    "declared dates": lambda n: many("<meta name=date content=x#>", n) + TABLE,
    "linked data": lambda n: (
        "<script type=application/ld+json>" + '"datePublished": ' * n + f"</script>{TABLE}"
    ),
}


def seconds(html: str) -> tuple[float, int]:
    """The processor's time under the default detector and under none, and the tables kept."""
    pipelines = [pipeline_for(Settings(detector=name)) for name in ("learned", "all")]
    start, kept = time.process_time(), 0
    for pipeline in pipelines:
        with suppress(Refused):
            document = Document(html.encode(), url="https://a.example/", media_type="text/html")
            kept = as_arrow(pipeline.tables(document, Tally())).num_rows
    return time.process_time() - start, kept


def main(size: str = "2000", word: str = "") -> None:
    seconds(TABLE)
    print(f"{'Case':<30}{'Small, s':>10}{'Large, s':>10}{'Ratio':>7}{'Tables':>8}")
    for name, make in CASES.items():
        if word in name:
            (small, _), (large, kept) = (seconds(make(int(size) * n)) for n in (1, TIMES))
            print(f"{name:<30}{small:10.3f}{large:10.3f}{large / small:7.1f}{kept:8}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
