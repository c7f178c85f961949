"""The compiled modules give what their sources give, and keep no memory."""

import gc
import os
import subprocess
import sys
import tracemalloc

import pytest

from tablejob import extract_tables
from tablejob.archives.sniff import is_archive_name
from tablejob.core.compiled import COMPILED
from tests.building import ROOT, SAMPLE, gzipped, response, rows_in, run_extract
from tests.html.soups import soup

pytestmark = pytest.mark.skipif(not COMPILED, reason="nothing is compiled")


def assert_the_plain_path_writes_the_same(inputs, folder):
    run_extract(inputs, folder / "compiled", keep="all")
    script = "from tests.building import *; import sys; "
    script += "run_extract(sys.argv[2:], sys.argv[1], keep='all', max_page_seconds=600)"
    command = [sys.executable, "-c", script, folder / "plain", *inputs]
    subprocess.run(command, env={**os.environ, "TABLEJOB_PLAIN": "1"}, cwd=ROOT, check=True)
    assert {row["kernel"] for row in rows_in(folder / "compiled", "inputs")} == {True}
    assert {row["kernel"] for row in rows_in(folder / "plain", "inputs")} == {False}
    assert rows_in(folder / "compiled") == rows_in(folder / "plain") != []
    assert rows_in(folder / "compiled", "errors") == rows_in(folder / "plain", "errors")


def test_the_plain_path_writes_the_same_rows(tmp_path):
    soups = tmp_path / "soups.warc.gz"
    soups.write_bytes(gzipped(*(response(soup(n), f"http://a.example/{n}") for n in range(40))))
    assert_the_plain_path_writes_the_same([SAMPLE, soups], tmp_path)


@pytest.mark.slow
@pytest.mark.corpus
def test_the_plain_path_writes_the_same_rows_for_real_pages(data, tmp_path):
    files = [*(data / "commoncrawl").iterdir(), data / "web" / "part-0.warc.gz"]
    assert_the_plain_path_writes_the_same([f for f in files if is_archive_name(f.name)], tmp_path)


def test_the_compiled_code_keeps_no_memory():
    html = b"".join(file.read_bytes() for file in (ROOT / "sample" / "pages").iterdir())
    tracemalloc.start()
    sizes = []
    for _ in range(3):
        for _ in range(50):
            extract_tables(html, keep="all")
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[2] - sizes[1] < 20_000
