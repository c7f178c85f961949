"""Spark 3.5 against the newest: python benchmarks/spark_versions.py COPIES ROUNDS ARCHIVE...

Run .ci/environments first. In each round, each Spark starts, warms up, and is timed on two cores
as it reads so many copies of the archives.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

OLD = Path(__file__).parents[1] / ".venv/others/spark-3.5/bin/python"
TIMING = """
import sys
from pathlib import Path
from tablejob import Settings
from tablejob.spark.timing import warm_job

plan, output, copies = sys.argv[1:]
with warm_job(Settings(), 2, plan == "score", [f"{copies}/0"], Path(output)) as job:
    print(job.seconds([copies]))
"""


def seconds(python: Path | str, plan: str, folder: Path) -> float:
    command = [python, "-c", TIMING, plan, folder / plan, folder / "copies"]
    return float(subprocess.check_output(command, cwd=folder))


def main(copies: int, rounds: int, archives: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number in range(copies):
            (copy := folder / "copies" / str(number)).mkdir(parents=True)
            for archive in archives:
                shutil.copy(archive, copy)
        for plan in ("extract", "score"):
            times = [
                [seconds(p, plan, folder) for p in (OLD, sys.executable)] for _ in range(rounds)
            ]
            old, new = map(statistics.median, zip(*times, strict=True))
            print(f"{plan}: {old:.1f} s on 3.5, {new:.1f} s on the newest; ratio {old / new:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
