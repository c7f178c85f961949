"""The examples in the manual run, and its links lead somewhere."""

import re
import tempfile

import pytest

from tablejob.output import schema
from tests.building import ROOT, SAMPLE, run_extract

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_examples(page, **names):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    for example in examples:
        exec(example, names)
    return names


def test_the_examples_of_the_api_run(spark, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(ROOT)
    names = run_examples("docs/api.md", spark=spark)
    assert names["tables"].count() > 0
    assert any(names["titles"])


def test_the_example_of_the_readme_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run_extract(SAMPLE, "demo")
    capsys.readouterr()
    run_examples("README.md")
    assert f"```text\n{capsys.readouterr().out}```" in (ROOT / "README.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_every_column_of_tables_is_documented():
    documented = re.findall(r"`(\w+)`", (ROOT / "docs" / "output.md").read_text())
    assert set(schema.TABLES.names) <= set(documented)
