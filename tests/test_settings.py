import dataclasses
import re

import pytest

from tablejob import Settings, UsageError, extract_tables
from tablejob.cli.options import settings_from
from tests.building import ROOT, harvest, page


def test_flags_win_over_the_file_and_the_file_over_the_defaults(tmp_path):
    file = tmp_path / "job.toml"
    file.write_text(
        "\ufeffformat_version = 1\nkeep = 'all'\nmin_row_ratio = 2\nseed = 1\nmarkup = false"
    )
    flags = {"config": file, "keep": "genuine", "markup": None, "assignments": ["seed=7"]}
    assert settings_from(flags) == Settings(min_row_ratio=2.0, seed=7, markup=False)


def test_settings_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Settings().keep = "all"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_row_ration = 2", "no setting 'min_row_ration' .did you mean 'min_row_ratio'"),
        ("keep = 'some'", "keep must be 'genuine' or 'all'"),
        ("max_row_distance = 1.5", "at most 1"),
        ("max_row_distance = nan", "must be a number"),
        ("max_slots = 0", "at least 1"),
        ("max_slots = true", "a whole number"),
        ("markup = 'no'", "true or false"),
        ("shard = '4/4'", "from 0 to N-1"),
        ("format_version = 2", "format version 2"),
        ("format_version = '1'", "format_version .* must be a whole number, not '1'"),
        ("keep = ", "not valid TOML"),
    ],
)
def test_a_bad_setting_is_refused_by_name(tmp_path, text, message):
    (tmp_path / "job.toml").write_text(text)
    with pytest.raises(UsageError, match=message):
        Settings.load(tmp_path / "job.toml")


@pytest.mark.parametrize("file", sorted((ROOT / "conf").glob("*.toml")), ids=lambda file: file.name)
def test_each_example_in_conf_works(file):
    [table] = extract_tables(page(), settings=Settings.load(file))
    assert table.cells == harvest()


def test_the_default_file_names_every_setting_with_its_default():
    file = ROOT / "conf" / "default.toml"
    assert Settings.load(file) == Settings()
    named = set(re.findall(r"^(?:# )?(\w+) = ", file.read_text(), re.MULTILINE))
    assert named == {*vars(Settings()), "format_version"}
