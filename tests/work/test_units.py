import random

import pytest

from tablejob import Settings
from tablejob.pipeline.reading import find_inputs
from tablejob.storage.opening import Input
from tablejob.work.units import plan_lanes, plan_units
from tests.building import archive, gzipped, page, response

GIB = 1 << 30


def inputs(count, size, place="/data"):
    return [Input(f"{place}/{n}.warc.gz", f"{place}/{n}.warc.gz", size) for n in range(count)]


@pytest.mark.parametrize("cores", [1, 2, 1000])
def test_each_of_many_large_files_is_a_unit(cores):
    units = plan_units(inputs(100_000, GIB), cores, Settings())
    assert [unit.sources for unit in units] == [(item.source,) for item in inputs(100_000, GIB)]


def test_many_tiny_files_share_a_few_units_of_like_size():
    units = plan_units(inputs(100_000, 5000), 8, Settings())
    sizes = [len(unit.sources) for unit in units]
    assert 8 <= len(units) <= 40
    assert (sum(sizes), len(set(sizes[:-1]))) == (100_000, 1)


def test_a_few_small_files_give_each_core_work():
    assert len(plan_units(inputs(4, 15 << 20), 4, Settings())) == 4


def test_tiny_remote_files_are_told_by_asking_for_a_few(server):
    server.files = {f"/{n}.warc.gz": archive("Rye") for n in range(1000)}
    assert len(plan_units(inputs(1000, None, server.url), 2, Settings())) < 20
    assert len(server.requests) == 5


def test_downloads_share_as_many_partitions_as_may_run_at_once():
    lanes = plan_lanes(inputs(7, None, "http://127.0.0.1:9"), 64, Settings(max_downloads=3))
    assert list(map(len, lanes)) == [3, 2, 2]


def test_one_large_archive_is_cut_into_even_parts(tmp_path):
    chance, file = random.Random(0), tmp_path / "large.warc.gz"
    file.write_bytes(gzipped(*(response(page(chance.randbytes(5000).hex())) for _ in range(400))))
    settings = Settings(unit_bytes=file.stat().st_size // 4)
    units = plan_units(find_inputs([str(file)], settings)[0], 2, settings)
    assert [unit.start for unit in units] == [0] + [unit.end for unit in units[:-1]]
    assert [round(unit.start / settings.unit_bytes, 1) for unit in units] == [0, 1, 2, 3]
    assert units[-1].end is None


@pytest.mark.corpus
def test_the_listing_of_a_real_crawl_gives_a_unit_for_each_file(data, server):
    settings = Settings(base_url=server.url)
    found, _ = find_inputs([str(data / "listings" / "CC-MAIN-2025-47.warc.paths.gz")], settings)
    assert len({unit.name for unit in plan_units(found, 400, settings)}) == 100_000
