"""Plant duplicates and look-alikes among a run's tables, and score `dedup --near` on them.

python -m tests.corpus.planted RUN WORK_FOLDER [--times N]
"""

import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import click

from tablejob import read_corpus
from tablejob.cli.text import aligned
from tests.building import rows_in
from tests.corpus.corpora import table, write_corpus


def other_values(rows, first_column=0):
    return [row[:first_column] + [f"{text} bis" for text in row[first_column:]] for row in rows]


def with_one_cell_changed(header, rows, draw):
    at = draw.randrange(len(rows))
    return header, [*rows[:at], *other_values([rows[at]], -1), *rows[at + 1 :]]


def with_half_changed(header, rows, draw):
    return header, rows[: len(rows) // 2] + other_values(rows[len(rows) // 2 :])


# How the second table of a pair is made from the header and the data rows of the first.
DUPLICATES = {
    "the same grid": lambda header, rows, draw: (header, rows),
    "other spacing": lambda header, rows, draw: (header, [[f" {t}" for t in r] for r in rows]),
    "rows shuffled": lambda header, rows, draw: (header, draw.sample(rows, len(rows))),
    "another header": lambda header, rows, draw: (other_values(header), rows),
    "one cell changed": with_one_cell_changed,
    "a fifth of the rows gone": lambda header, rows, draw: (header, rows[len(rows) // 5 or 1 :]),
}
LOOK_ALIKES = {
    "only the header shared": lambda header, rows, draw: (header, other_values(rows)),
    "the last column differs": lambda header, rows, draw: (header, other_values(rows, -1)),
    "half of the rows shared": with_half_changed,
}
CHANGES = {**DUPLICATES, **LOOK_ALIKES}
SIZES = ("3 to 5 rows", "6 or more")


def originals(run):
    """The header and data rows of tables with three or more, of which at most half came before."""
    seen = set()
    for found in sorted(read_corpus(run), key=lambda found: found.table_id):
        rows = {role: [] for role in "HDN"}
        for row, role in zip(found.cells, found.row_roles, strict=True):
            rows[role].append(row)
        data = set(map(tuple, rows["D"]))
        if len(data) >= 3 and len(data & seen) <= len(data) / 2:
            yield rows["H"], rows["D"]
        seen |= data


def pairs(tables, change, mark):
    """A mark in each row keeps these apart from other uses of the same originals."""
    draw = random.Random(mark)
    for number, (header, rows) in enumerate(tables):
        marked = [[f"{mark}: {row[0]}", *row[1:]] for row in rows]
        for top, body in (header, marked), CHANGES[change](header, marked, draw):
            roles = ["H"] * len(top) + ["D"] * len(body)
            size = SIZES[len(rows) > 5]
            yield table(f"{mark}.{number}", top + body, row_roles=roles, title=change, heading=size)


def plant(run, folder, times=1):
    tables = list(originals(run))
    files = (pairs(tables, change, mark) for mark, change in enumerate([*CHANGES] * times))
    return write_corpus(folder, *files)


def survivors_by_pair(folder):
    return Counter((row["title"], row["heading"], row["page_title"]) for row in rows_in(folder))


def outcome(planted, deduplicated):
    """By change and size, the pairs and those that lost a table; and the rightly removed."""
    left = survivors_by_pair(deduplicated)
    total, merged, right = Counter(), Counter(), 0
    for pair in survivors_by_pair(planted):
        total[pair[:2]] += 1
        merged[pair[:2]] += left[pair] < 2
        right += left[pair] < 2 and pair[0] in DUPLICATES
    return total, merged, right


@click.command(help=__doc__)
@click.argument("run")
@click.argument("work", type=Path)
@click.option("--times", default=1, help="Make the planted corpus so many times as large.")
def main(run, work, times):
    planted, out = plant(run, work / f"planted-{times}", times), work / f"dedup-{times}"
    dedup = ["tablejob", "dedup", planted, "--output", out, "--near", "--overwrite"]
    subprocess.run([sys.executable, "-m", *dedup], check=True)
    total, merged, right = outcome(planted, out)
    lines = [[c, *(f"{merged[c, size]} of {total[c, size]}" for size in SIZES)] for c in CHANGES]
    click.echo("\n".join(aligned([["Merged", *SIZES], *lines], right_from=1)))
    removed = 2 * total.total() - survivors_by_pair(out).total()
    wanted = sum(count for (change, _), count in total.items() if change in DUPLICATES)
    click.echo(f"Precision {right / removed:.2%}, recall {right / wanted:.2%}")


if __name__ == "__main__":
    main()
