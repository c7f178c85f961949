"""What the benchmark reports and how it reckons; never how fast anything is."""

import json
import subprocess

import pytest

from tablejob.bench import rounds
from tablejob.bench.contenders import Contender
from tablejob.bench.peers import PEERS
from tests.building import SAMPLE, archive
from tests.processes import TABLEJOB


@pytest.mark.parametrize(
    "peer", [p for p in PEERS if p.key in ("pandas", "soup", "fastwarc")], ids=lambda p: p.key
)
def test_each_peer_really_reads_every_page(peer, tmp_path):
    (tmp_path / "a.warc.gz").write_bytes(archive("Rye", "Oats", "Spelt"))
    assert peer.read([tmp_path / "a.warc.gz"]) == 3


def test_rates_are_for_each_core_and_ratios_are_taken_round_by_round():
    size = {"pages": 1000, "workbooks": 0, "bytes": 8_000_000}
    samples = {"pandas": [8, 30, 12], "spark": [2, 10, 2], "cores": [1, 2, 9]}
    samples = {key: [{"seconds": each} for each in values] for key, values in samples.items()}
    result = rounds._result(Contender("cores", "cores", "", dict, cores=2), samples["cores"], size)
    assert (result["pages_per_core_second"], result["megabytes_per_core_second"]) == (250, 2)
    assert round(result["estimated_crawl_core_hours"]) == 3333
    ratio = rounds._ratios(rounds.defaultdict(list, samples))["job_vs_pandas"]
    assert (ratio["least"], ratio["median"], ratio["most"]) == (3, 4, 6)


def test_the_command_prints_a_table_and_writes_json_and_a_chart(cli, tmp_path):
    status, out, _ = cli(
        "bench", SAMPLE, "-o", tmp_path, "--only", "peers,process,rl", "--repeats", 2
    )
    report = json.loads((tmp_path / "bench.json").read_text())
    assert (status, report["format_version"], report["input"]["pages"]) == (0, 1, 8)
    keys = [result["key"] for result in report["results"]]
    assert keys == ["floor", "fastwarc", "pandas", "soup", "process-rule", "process", "rl"]
    assert all(words in out for words in ("pandas.read_html", "An estimate", "Seconds by stage"))
    assert (tmp_path / "bench.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["http://127.0.0.1:9/a.warc"], "local files"), ([SAMPLE, "--only", "gpu"], "'gpu'")],
)
def test_a_wrong_call_says_why(cli, tmp_path, arguments, message):
    status, _, err = cli("bench", *arguments, "-o", tmp_path)
    assert (status, message in err) == (2, True)


@pytest.mark.slow
@pytest.mark.spark
def test_the_jobs_on_spark_are_measured_with_their_memory(tmp_path):
    flags = ["-o", tmp_path, "--only", "cores,plans", "--repeats", "1", "--copies", "2"]
    subprocess.run([*TABLEJOB, "bench", SAMPLE, *flags], check=True, capture_output=True)
    results = json.loads((tmp_path / "bench.json").read_text())["results"]
    memory = {result["key"]: bool(result["worker_bytes"]) for result in results}
    assert memory == {"cores": True, "machine": False, "staged": True}
