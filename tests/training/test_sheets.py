import json
from random import Random

import pytest

from tablejob import extract_tables
from tablejob.sheets.area import Area
from tablejob.sheets.sheet import Sheet
from tablejob.training.sheets import scoring
from tablejob.training.sheets.labelled import LabelledSheet, labelled_sheets
from tablejob.training.sheets.scoring import SheetOutcome
from tests.sheets.making import HARVEST, REPORT, delimited, texts


def write_set(folder, **changes):
    folder.mkdir()
    random, labels = Random(0), []
    for number in range(12):
        body = [[*row[:2], random.randrange(900), random.randrange(99) / 4] for row in HARVEST[1:]]
        (folder / f"{number}.csv").write_bytes(delimited([*REPORT[:3], *body, *REPORT[-2:]]))
        rows = {"1": "N", "3": "H", "4": "D", "5": "D", "6": "D", "7": "D", "9": "N"}
        label = {"file": f"{number}.csv", "sheet": None, "site": f"farm {number % 2}"}
        labels.append({**label, "tables": ["A3:D7"], "rows": rows, **changes})
    (folder / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    return folder


def figures(out, name, detector):
    [line] = (line.split() for line in out.splitlines() if line.split()[:2] == [name, detector])
    keys = ("sheets", "recall", "precision", "F1", "exact", "H", "D", "N")
    return dict(zip(keys, map(float, line[2:]), strict=True))


def test_a_range_is_matched_once_and_a_row_outside_every_table_is_neither():
    true = dict.fromkeys(map(Area.parse, ["A1:B10", "D1:E4"]))
    truth = LabelledSheet(Sheet(None), true, {0: "H", 1: "D", 11: "N"}, "farm")
    outcomes = [SheetOutcome(truth, list(map(Area.parse, ["A2:B10", "A1:B11"])), {1: "D"})]
    assert scoring.range_score(outcomes, 0.9) == (1, 1, 1)
    assert scoring.range_score(outcomes, 1) == (0, 2, 2)
    assert scoring.role_scores(outcomes) == {"H": (0, 0, 1), "D": (1, 0, 0), "N": (1, 1, 0)}


def test_evaluate_scores_each_detector_and_lists_its_mistakes(tmp_path, cli):
    status, out, _ = cli("evaluate", "sheets", write_set(tmp_path / "farms"))
    assert (status, "the shipped model" in out) == (0, True)
    assert [figures(out, "farms", name)["exact"] for name in ("learned", "rac")] == [100, 100]
    wrong = write_set(tmp_path / "wrong", tables=["A3:D9"])
    _, out, _ = cli("evaluate", "sheets", wrong, "--sheet-detector", "separators", "--mistakes")
    assert figures(out, "wrong", "separators")["F1"] == 0
    assert "separators, 0.csv: A3:D7, not A3:D9" in out


@pytest.mark.slow
def test_a_trained_model_is_reproducible_usable_and_not_scored_on_its_own_data(tmp_path, cli):
    farms, paths = write_set(tmp_path / "farms"), [tmp_path / "a.json.gz", tmp_path / "b.json.gz"]
    assert [cli("train", "sheets", farms, "--output", path)[0] for path in paths] == [0, 0]
    assert paths[0].read_bytes() == paths[1].read_bytes()
    [table] = extract_tables(delimited(REPORT), sheet_model=str(paths[0]))
    assert table.cells == texts(HARVEST)
    own = ("evaluate", "sheets", farms, "--set", f"sheet_model={paths[0]}")
    assert "own training data" in cli(*own, "--folds", 0)[1]
    out = cli(*own, "--composed", "--by-site")[1]
    assert "2 folds grouped by site" in out
    assert figures(out, "farms", "learned")["F1"] > 90


def test_composed_sheets_are_busy_and_their_tables_never_overlap(tmp_path):
    composed = scoring.composed_of(labelled_sheets(write_set(tmp_path / "farms")) * 5, seed=0)
    pairs = [(a, b) for each in composed for a in each.tables for b in each.tables if a < b]
    assert not any((a & b).size for a, b in pairs)
    assert any((a & b).rows for a, b in pairs)
    assert any((a & b).columns for a, b in pairs)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tables": ["A3-D7"]}, "is no range"),
        ({"rows": {"1": "X"}}, "none of H, D and N"),
        ({"sheet": "Other"}, "no readable sheet 'Other'"),
        ({"file": "absent.csv"}, "Cannot read"),
    ],
)
def test_a_wrong_label_is_named(tmp_path, cli, change, message):
    status, _, error = cli("evaluate", "sheets", write_set(tmp_path / "farms", **change))
    assert (status, message in error) == (2, True)


@pytest.mark.corpus
@pytest.mark.slow
def test_the_shipped_model_holds_up_on_a_set_that_it_never_saw(data, cli):
    out = cli("evaluate", "sheets", data / "fuste", "--sheet-detector", "learned")[1]
    found = figures(out, "fuste", "learned")
    assert "Scored with the shipped model" in out
    assert (found["F1"] > 75, found["exact"] > 65, found["D"] > 98) == (True, True, True)
