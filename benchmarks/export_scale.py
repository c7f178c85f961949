"""Time and memory of `tablejob export` at ten times the tables.

python benchmarks/export_scale.py CORPUS [COPIES] [FORMAT]

The smaller corpus is COPIES (20) times the files of CORPUS, a local output of extract.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

WAYS = {"one core": ["--limit", str(sys.maxsize)], "Spark": ["--master", "local[2]"]}


def repeated(corpus: Path, copies: int, folder: Path) -> Path:
    shutil.copytree(corpus, folder, ignore=shutil.ignore_patterns("_work"))
    for file in list(folder.glob("tables/*.parquet")):
        for copy in range(1, copies):
            os.link(file, file.with_stem(f"{file.stem}-{copy}"))
    return folder


def measured(command: list[str]) -> tuple[float, int, int]:
    """The seconds, and the most resident bytes of any Python process and of Java."""
    started, peaks = time.perf_counter(), {False: 0, True: 0}
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as export:
        while export.poll() is None:
            with suppress(psutil.Error):
                for process in (export, *export.children(recursive=True)):
                    is_java = process.name() == "java"
                    peaks[is_java] = max(peaks[is_java], process.memory_info().rss)
            time.sleep(0.1)
    if export.returncode:
        sys.exit("The export failed.")
    return time.perf_counter() - started, peaks[False], peaks[True]


def main(corpus: str, copies: str = "20", form: str = "parquet") -> None:
    with tempfile.TemporaryDirectory() as work:
        runs = [repeated(Path(corpus), int(copies) * n, Path(work, f"{n}")) for n in (1, 10)]
        output = Path(work, "export")
        export = [sys.executable, "-m", "tablejob", "export", "-o", str(output), "--format", form]
        for way, flags in WAYS.items():
            results = []
            for run in runs:
                results.append(measured([*export, str(run), *flags]))
                tables = json.loads((output / "export.json").read_text())["tables"]
                seconds, python, java = results[-1]
                memory = f"Python {python / 1e6:,.0f} MB, Java {java / 1e6:,.0f} MB"
                print(f"{way}: {tables:,} tables in {seconds:.1f} s; {memory}", flush=True)
                shutil.rmtree(output)
            (seconds, python, _), (later, more, _) = results
            print(f"{way}: {later / seconds:.1f} times the time, {more / python:.2f} the memory")


if __name__ == "__main__":
    main(*sys.argv[1:])
