"""The shipped models and the release's name only features that the code can work out."""

import gzip
import json
from pathlib import Path

import pytest

from tablejob import Settings, UsageError, extract_tables
from tablejob.detect.trained import feature_names
from tablejob.sheets.row_cues import SHEET_ROW_FEATURES
from tablejob.sheets.sheet_model import tree_feature_names
from tablejob.structure.kind_features import KIND_FEATURES
from tablejob.structure.row_features import ROW_FEATURES
from tests.building import ROOT

RELEASE = ROOT / "tests" / "release" / "models"
SETTINGS = {"detector": "detector_model", "structure": "structure_model", "sheets": "sheet_model"}
PAGE = "<table><tr><th>Crop<th>Tonnes<tr><td>Barley<td>410<tr><td>Oats<td>120</table>"
CSV = b"Crop,Field,Tonnes\nBarley,North,410\nOats,River,120\nRye,South,85\n"
PARTS = {
    ("detector", "learned"): lambda: feature_names(Settings()),
    ("detector", "layout-tree"): lambda: feature_names(Settings(detector="layout-tree")),
    ("structure", "roles"): ROW_FEATURES.names,
    ("structure", "kinds"): KIND_FEATURES.names,
    ("sheets", "row roles"): SHEET_ROW_FEATURES.names,
    ("sheets", "row cuts"): lambda: tree_feature_names()[0],
    ("sheets", "column cuts"): lambda: tree_feature_names()[0],
    ("sheets", "cell in table"): lambda: tree_feature_names()[1],
    ("sheets", "cell is header"): lambda: tree_feature_names()[1],
}


def content_of(name, folder=ROOT / "tablejob"):
    [path] = Path(folder).rglob(f"{name}.json.gz")
    return json.loads(gzip.decompress(path.read_bytes()))


def released(name):
    return f"{SETTINGS[name]}={RELEASE / name}.json.gz"


@pytest.mark.parametrize("folder", [ROOT / "tablejob", RELEASE], ids=["shipped", "release"])
@pytest.mark.parametrize(("name", "part"), PARTS)
def test_every_weight_has_its_feature(name, part, folder):
    stored = content_of(name, folder)[part]
    named = set(stored.get("weights") or stored["features"])
    assert named
    assert named - set(PARTS[name, part]()) == set()


@pytest.mark.parametrize(("name", "part"), PARTS)
def test_a_model_with_an_unknown_feature_is_refused_by_that_name(name, part, tmp_path):
    content = content_of(name)
    if "weights" in content[part]:
        content[part]["weights"]["moon phase"] = [1, 2, 3]
    else:
        content[part]["features"][0] = "moon phase"
    (tmp_path / "model").write_bytes(gzip.compress(json.dumps(content).encode()))
    settings = {SETTINGS[name]: str(tmp_path / "model")}
    if name == "detector":
        settings["detector"] = part
    with pytest.raises(UsageError, match="no feature 'moon phase'"):
        extract_tables(CSV if name == "sheets" else PAGE, **settings)


@pytest.mark.parametrize(("source", "roles"), [(PAGE, "HDD"), (CSV, "HDDD")])
def test_the_models_of_the_release_still_work(source, roles):
    settings = {setting: f"{RELEASE / name}.json.gz" for name, setting in SETTINGS.items()}
    [table] = extract_tables(source, **settings)
    assert table.row_roles == list(roles)


# What the release scored is mostly on the models' own training data: no measure of accuracy, but
# one of whether the features still mean what they did.


@pytest.mark.corpus
@pytest.mark.slow
def test_the_detector_of_the_release_scores_as_it_did(cli, data):
    flags = ("--detector", "learned", "--set", released("detector"))
    figures = cli("evaluate", "detection", data / "web", *flags)[1].splitlines()[1].split()
    assert float(figures[5]) > 99.7 - 1


@pytest.mark.corpus
@pytest.mark.slow
def test_the_structure_model_of_the_release_scores_as_it_did(cli, data):
    flags = ("--model", RELEASE / "structure.json.gz", "--json")
    out = cli("evaluate", "structure", data / "web", data / "imtqa", *flags)[1]
    web, imtqa = json.loads(out).values()
    found = [web["roles"]["classes"][role]["f1"] for role in "HDN"]
    found += [web["kinds"]["right"], imtqa["roles"]["classes"]["H"]["f1"]]
    for figure, before in zip(found, (99.6, 99.9, 99.7, 94.3, 95.6), strict=True):
        assert figure > before - 1


@pytest.mark.corpus
@pytest.mark.slow
def test_the_sheet_model_of_the_release_scores_as_it_did(cli, data):
    flags = ("--sheet-detector", "learned", "--set", released("sheets"))
    figures = cli("evaluate", "sheets", data / "fuste", *flags)[1].splitlines()[1].split()
    for figure, before in zip(figures[5:], (80.7, 77.0, 85.1, 99.7, 86.2), strict=True):
        assert float(figure) > before - 1
