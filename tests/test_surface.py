"""A program written against the release finds every name, argument and flag that it used."""

import re

import pytest

import tablejob
import tablejob.spark
from tests.building import ROOT
from tests.surface import surface

RELEASED = set((ROOT / "tests" / "release" / "surface.txt").read_text().splitlines())
SCRIPTS = {line for line in RELEASED if line.startswith("jobs/")}


@pytest.fixture(scope="module")
def today():
    return set(surface())


def test_nothing_that_was_released_is_gone(today):
    offered = {line for line in RELEASED - SCRIPTS if " needs " not in line}
    assert sorted(offered - today) == []
    assert [script for script in SCRIPTS if not (ROOT / script).exists()] == []


def test_nothing_that_was_released_needs_more(today):
    new_needs = (line for line in today - RELEASED if " needs " in line)
    assert [line for line in new_needs if line.partition(" needs ")[0] in RELEASED] == []


def test_every_exported_name_is_in_the_manual():
    code = re.findall(r"`[^`\n]+`", (ROOT / "docs" / "api.md").read_text())
    words = set(re.findall(r"\w+", " ".join(code)))
    assert {*tablejob.__all__, *tablejob.spark.__all__} - words == set()
