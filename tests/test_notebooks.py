"""The notebooks run on the sample, and are stored without their outputs."""

import nbformat
import pytest
from nbclient import NotebookClient

from tests.building import ROOT

FOLDER = ROOT / "notebooks"
# What each must come to show, as text and in charts.
EXPECTED = {
    "explore_a_corpus": ("2 of", "column_path", "<Figure"),
    "from_a_crawl_to_a_training_set": ("exact duplicate", "DatasetDict", "The same", "| ---"),
    "udfs_in_your_spark_job": ("leaf tables", "|row_distance|", "ferries.example"),
    "part_of_a_crawl": ("2 pages fetched, 6 left out", "Island", "mirror.example"),
    "compare_the_detectors": ("tables kept", "low-row-ratio", "<Figure"),
}


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def test_every_notebook_is_tested():
    assert {path.stem for path in FOLDER.glob("*.ipynb")} == set(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_notebook_is_stored_without_outputs(name):
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in read(name).cells)


@pytest.mark.slow
@pytest.mark.spark
@pytest.mark.parametrize("name", EXPECTED)
def test_a_notebook_runs_on_the_sample(name, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = NotebookClient(read(name), timeout=300, startup_timeout=120).execute(cwd=FOLDER)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)
    assert [text for text in EXPECTED[name] if text not in shown] == []
