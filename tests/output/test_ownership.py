import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tablejob import UsageError
from tests.building import archive, run_extract

LOOK_ALIKES = ["tables/part-00000.parquet", "inputs/mine.parquet"]
OTHERS = ["notes.txt", "tables/mine.csv", "tables/old/a", "_work/mine", "_work/plans/mine.json"]


def place(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("named", ["inputs/2024/a.warc.gz", "inputs"])
def test_overwrite_removes_only_what_tablejob_wrote(tmp_path, named):
    place(tmp_path / "inputs/2024/a.warc.gz", archive("Rye"))
    before = files_in(tmp_path)
    run_extract(place(tmp_path / "gone.warc.gz", archive("Oats")[:-9]), tmp_path)
    first = {path for path in files_in(tmp_path) if len(path.stem) >= 24}
    before |= {place(tmp_path / name, b"mine"): b"mine" for name in OTHERS}
    for name in LOOK_ALIKES:
        pq.write_table(pa.table({"mine": [1]}), tmp_path / name)
        before[tmp_path / name] = (tmp_path / name).read_bytes()
    assert run_extract(tmp_path / named, tmp_path, overwrite=True)["counts"]["genuine_tables"] == 1
    assert before.items() <= files_in(tmp_path).items()
    assert len(first) == 3 and first.isdisjoint(files_in(tmp_path))


@pytest.mark.parametrize("file", ["tables/mine.csv", "metrics.json"])
def test_not_even_overwrite_touches_a_folder_that_is_not_ours(tmp_path, file):
    source = place(tmp_path / "a.warc.gz", archive("Rye"))
    place(tmp_path / file, b"[]")
    with pytest.raises(UsageError, match="is no output of tablejob"):
        run_extract(source, tmp_path, overwrite=True)
    assert files_in(tmp_path) == {source: archive("Rye"), tmp_path / file: b"[]"}


@pytest.mark.parametrize("pattern", ["", "**/*"])
def test_an_output_among_the_inputs_is_no_input(tmp_path, pattern):
    place(tmp_path / "a.warc.gz", archive("Rye"))
    run_extract(tmp_path / pattern, tmp_path / "out")
    counts = run_extract(tmp_path / pattern, tmp_path / "out")["counts"]
    assert (counts["inputs"], counts["skipped_files"]) == (1, 0)
