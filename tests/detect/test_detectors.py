import subprocess
import sys
from importlib import resources

import pytest

from tablejob.detect.detectors import NAMES, make_detector
from tablejob.detect.trained import feature_names, model_file
from tablejob.errors import UsageError
from tablejob.settings import Settings
from tests.building import ROOT, harvest, table_html
from tests.detect.judging import link, table, tr, verdicts

SIX = [["a", "b"]] * 3


def reason(markup, detector, **changes):
    [verdict] = verdicts(markup, detector, **changes)
    return verdict.reason


def one_split(feature="rows"):
    """Trees that keep a table of more than three rows."""
    return {
        "features": [feature],
        "roots": [0],
        "depth": 1,
        "children": [1, 2, 1, 1, 2, 2],
        "feature": [0, 0, 0],
        "threshold": [3, 0, 0],
        "value": [0, -2, 2],
    }


@pytest.mark.parametrize("name", NAMES)
def test_every_detector_keeps_a_plain_data_table(name):
    rows = harvest() + harvest("Rye")[1:]
    [verdict] = verdicts(table_html(rows), name)
    assert verdict.genuine
    scores = verdict.scores
    assert (scores.ratio(), scores.row_distance, scores.simple_matching) == (3.0, 0.0, True)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "all"])
def test_every_detector_but_all_rejects_a_banner_and_an_empty_table(name):
    assert reason(table([link("Home")]), name)
    assert reason(table(), name)


def test_the_reason_is_the_first_test_that_failed():
    unlike = table(["<b><i><u>one</u></i></b>", "<b><i><u>two</u></i></b>"], ["six", "ten"])
    assert reason(unlike, "rl+cs+dg") == "rows-differ"
    assert reason(unlike, "rl+cs+dg", max_row_distance=0.7) is None
    assert reason(unlike, "rl+cs+dg", min_row_ratio=2) == "low-row-ratio"
    assert reason(unlike, "rl+ca") == "too-few-rows"


def test_each_cs_uses_its_own_distance():
    renamed = table(["<blockquote>a</blockquote>"], ["<b>a</b>"])
    assert [reason(renamed, f"cs+{d}") for d in ("dc", "dg", "dt")] == ["rows-differ", None, None]
    headed = table(tr("a", "b", tag="th", wrap="<b>{}</b>"), tr("a", "b", wrap="<b>{}</b>"))
    assert [reason(headed, f"cs+{d}") for d in ("dc", "dg", "dt")] == [None, None, "rows-differ"]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (table(tr("<img>", tag="th")), None),
        (table("<caption>Fares</caption>", ["a"]), None),
        (table(*SIX[:2], ["a<img>", "b<script></script>"]), "many-embedded-elements"),
        (table(*SIX[:2], ["a<img>", "b"]), None),
        (table(*SIX[:2], ["a"]), "too-few-cells"),
        (table(*[["a", ""]] * 3), "mostly-empty"),
    ],
)
def test_the_first_rule_that_matches_decides(markup, expected):
    assert reason(markup, "rules") == expected


def test_an_unknown_detector_is_refused_with_the_choices():
    with pytest.raises(UsageError, match=r"no detector 'best'; choose from all, rl, .*learned"):
        make_detector(Settings(detector="best"))


def test_a_users_model_decides_and_has_its_own_digest(tmp_path):
    path = str(model_file(str(tmp_path / "own.json.gz")).save({"learned": one_split()}))
    [verdict] = verdicts(table_html(harvest()), detector_model=path)
    assert verdict.score == pytest.approx(0.8808, abs=1e-4)
    assert reason(table_html(harvest()[:3]), "learned", detector_model=path) == "low-score"
    own, shipped = (
        make_detector(Settings(detector="learned", detector_model=p)) for p in (path, None)
    )
    assert own.models["detector"] != shipped.models["detector"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read the model"),
        ({}, "cannot be used: it lacks 'learned'"),
        ({"learned": one_split("mood")}, "has no feature 'mood'"),
        ({"learned": one_split() | {"roots": [9]}}, "out of range"),
        ({"learned": one_split() | {"threshold": [1]}}, "differ in length"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused_at_once(tmp_path, content, message):
    path = str(tmp_path / "own.json.gz")
    if content is not None:
        model_file(path).save(content)
    with pytest.raises(UsageError, match=message):
        make_detector(Settings(detector="learned", detector_model=path))


def test_the_shipped_model_is_small_and_has_todays_features():
    assert len((resources.files("tablejob.detect") / "detector.json.gz").read_bytes()) < 2_000_000
    assert model_file(None).load()["learned"]["features"] == feature_names(Settings())


def test_prediction_does_without_lightgbm():
    code = (
        "import sys; sys.modules['lightgbm'] = None\n"
        "from tests.detect.judging import genuine\n"
        f"assert genuine({table_html(harvest())!r})"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)
