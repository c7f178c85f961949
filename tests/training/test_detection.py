import json

import pytest

from tablejob.settings import Settings
from tablejob.training.detection.scoring import judged, outcomes_in, score_of
from tablejob.training.detection.sets import read_set
from tablejob.training.folds import grouped_folds
from tablejob.training.scores import Score
from tests.building import gzipped, page, response

FIGURES = {
    "all": (25.60, 50.74),
    "rl": (73.23, 76.98),
    "cs+dc": (39.60, 74.98),
    "cs+dg": (40.86, 73.67),
    "cs+dt": (40.76, 73.81),
    "rl+cs+dc": (87.14, 88.44),
    "rl+cs+dg": (87.50, 87.35),
    "rl+cs+dt": (87.24, 87.21),
}


@pytest.fixture
def farms(tmp_path):
    urls = [f"http://farm{n}.example/" for n in range(12)]
    (tmp_path / "pages.warc.gz").write_bytes(gzipped(*(response(page(u), u) for u in urls)))
    labels = [json.dumps({"url": url, "table_index": 0, "genuine": True}) for url in urls]
    (tmp_path / "labels.jsonl").write_text("\n".join(labels))
    return tmp_path


def test_a_model_scored_on_its_training_data_says_so(cli, farms):
    model = farms / "own.model"
    assert cli("train", "detection", farms, "-o", model)[0] == 0
    flags = ("--detector", "learned", "--set", f"detector_model={model}")
    assert "12 of 12 pages" in cli("evaluate", "detection", farms, *flags)[1]


def test_mistakes_are_listed_with_their_reason(cli, farms):
    flags = ("--detector", "rl", "--set", "min_row_ratio=9", "--mistakes")
    assert cli("evaluate", "detection", farms, *flags)[1].count("missed (low-row-ratio)") == 12


def test_pages_as_published_carry_their_labels(tmp_path):
    marked = page().replace("<table", '<table genuinetable="yes"') + "<table></table>"
    (tmp_path / "www.farm.com.index.html").write_text(marked)
    [found] = read_set(tmp_path, Settings()).pages
    assert (found.site, found.genuine) == ("farm", {0: True, 1: False})


def test_no_group_is_in_two_folds():
    groups = list("aabbbcdeeff")
    folds = grouped_folds(groups, 3)
    assert (len(set(zip(groups, folds, strict=True))), set(folds)) == (6, {0, 1, 2})


def test_scores_are_percentages():
    score = Score(hits=3, false_alarms=1, misses=3)
    assert (score.recall, score.precision, score.f()) == (50, 75, 60)


@pytest.mark.corpus
@pytest.mark.slow
@pytest.mark.parametrize(("column", "name"), [(0, "wang-hu"), (1, "web")])
def test_the_figures_of_the_thesis_are_reproduced(data, column, name):
    pages = read_set(data / name, Settings()).pages
    for detector, figures in FIGURES.items():
        score = score_of(outcomes_in(judged(pages, Settings(detector=detector))))
        assert score.f() == pytest.approx(figures[column], abs=0.7), detector


@pytest.mark.corpus
@pytest.mark.slow
def test_on_unseen_sites_the_learned_detector_keeps_its_figures(cli, data):
    out = cli("evaluate", "detection", data / "wang-hu", data / "web", "--detector", "learned")[1]
    wang_hu, web = (float(line.split()[5]) for line in out.splitlines()[1:3])
    assert wang_hu >= 93 and web >= 97.4
