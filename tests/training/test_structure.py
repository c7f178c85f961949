import json

import pytest

from tablejob import extract_tables
from tablejob.structure.structure_model import shipped_model
from tablejob.training import structure, structure_sets
from tests.building import gzipped, response
from tests.structure.tables import markup

ROWS = ("#Crop|#Field|#Tonnes", "Barley|North|410", "Wheat|South|385", "Oats|River|120")


def labelled_set(folder, roles="HDDD", **changes):
    urls = [f"http://farm{number}.example/" for number in range(6)]
    page = markup(*ROWS)
    (folder / "pages.warc.gz").write_bytes(gzipped(*(response(page, url) for url in urls)))
    label = {"table_index": 0, "rows": dict(enumerate(roles)), "kind": "relational", **changes}
    lines = [
        json.dumps({"url": url, "site": number // 2, **label}) for number, url in enumerate(urls, 2)
    ]
    (folder / "labels.jsonl").write_text("\n".join(lines))
    return folder


def test_evaluate_counts_each_mistake(cli, tmp_path):
    out = cli("evaluate", "structure", labelled_set(tmp_path, "HHDD"), "--shipped", "--json")[1]
    [found] = json.loads(out).values()
    assert found["roles"]["classes"]["H"] == {
        "precision": 100,
        "recall": 50,
        "f1": pytest.approx(200 / 3),
        "confusion": {"H": 6, "D": 6, "N": 0},
    }
    assert found["kinds"]["right"] == 100


def test_evaluate_prints_scores_confusion_and_folds(cli, tmp_path):
    status, out, _ = cli("evaluate", "structure", labelled_set(tmp_path), "--folds", 3)
    assert status == 0
    assert "6 tables of 3 sites, by 3 folds grouped by site" in out
    assert "H 100.0 100.0 100.0 6 0 0 100.0 100.0 100.0" in " ".join(out.split())


def test_no_fold_is_trained_on_a_site_that_it_is_scored_on(tmp_path, monkeypatch):
    trained = []

    def train(examples):
        trained.append({each.site for each in examples})
        return shipped_model()

    monkeypatch.setattr(structure, "train", train)
    folds = structure.cross_validated(structure_sets.read_examples(labelled_set(tmp_path)), 3, 0)
    for sites, fold in zip(trained, folds, strict=True):
        assert sites == {"1", "2", "3"} - {each.site for each, _ in fold}


def test_a_model_trained_on_ones_own_labels_is_used(cli, tmp_path):
    model = tmp_path / "mine.json.gz"
    assert cli("train", "structure", labelled_set(tmp_path, "NHDD"), "--output", model)[0] == 0
    [found] = extract_tables(markup(*ROWS), structure_model=str(model))
    assert found.row_roles == list("NHDD")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"roles": "HX"}, "must have rows such as"),
        ({"kind": "list"}, "has the kind 'list'"),
        ({"table_index": 3}, "the page has 1"),
        ({"genuine": False}, "has rows or a kind"),
    ],
)
def test_a_wrong_label_is_named(cli, tmp_path, changes, message):
    status, _, err = cli("evaluate", "structure", labelled_set(tmp_path, **changes))
    assert status == 2
    assert message in err


@pytest.mark.corpus
@pytest.mark.slow
def test_the_documented_figures_hold_on_unseen_sites(cli, data):
    sets = [data / name for name in ("web", "ntcir", "imtqa")]
    scores = json.loads(cli("evaluate", "structure", *sets, "--json")[1])
    web, ntcir, imtqa = (scores[str(folder)] for folder in sets)
    for found, floors in [(web, (96, 99.3, 88)), (ntcir, (96, 99.3)), (imtqa, (92, 98))]:
        for figures, floor in zip(found["roles"]["classes"].values(), floors, strict=True):
            assert figures["f1"] >= floor
    assert web["kinds"]["right"] >= 91


@pytest.mark.parametrize("model", ["detection", "structure", "sheets"])
def test_outside_a_checkout_training_asks_where_to_write(cli, tmp_path, monkeypatch, model):
    monkeypatch.setattr("tablejob.cli.train._CHECKOUT_FILE", tmp_path / "setup.py")
    status, _, said = cli("train", model, tmp_path)
    assert (status, "Give --output" in said) == (2, True)
