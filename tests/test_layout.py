"""Imports run one way, and a name has one job. docs/development.md shows the house."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from tests.building import ROOT

PACKAGE = ROOT / "tablejob"
PUBLIC = {"__init__", "__main__", "api", "table", "settings", "errors"}
# Each part may import those in the lines above its own, and none beside or below it.
LAYERS = [
    "errors",
    "core",
    "text",
    "settings",
    "storage archives structure",
    "html sheets output",
    "detect tidy signals",
    "pipeline",
    "table work",
    "api corpus",
    "report training spark",
    "bench",
    "cli",
    "__init__ __main__",
]
LEVEL = {part: level for level, parts in enumerate(LAYERS) for part in parts.split()}
# The steps of the pipeline know less than their level allows: only these, and what all may know.
COMMON = {"errors", "core", "text", "settings"}
STEPS = {
    "html": {"archives"},
    "sheets": {"archives", "structure"},
    "output": {"storage"},
    "detect": {"html"},
    "tidy": {"html", "structure"},
    "signals": {"html", "structure"},
}
# One job, done for several subjects.
SAME_JOB = {"__init__", "api", "labelled", "scoring", "training", "_SheetReader"}
# These offer a subject of another package, under its name: as a command, or on Spark.
OFFERED = {"spark": {"captures", "export"}, "cli": None}


def name_of(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def part_of(module):
    return [*module.split("."), "__init__"][1]


FILES = [file for suffix in ("py", "pyx", "pxd") for file in PACKAGE.rglob(f"*.{suffix}")]
MODULES = set(map(name_of, FILES))


def statements(file):
    """Each import as (module, names), wherever it stands: in a function, or only for mypy."""
    text = file.read_text()
    if file.suffix != ".py":
        yield from ((name, []) for name in re.findall(r"^ *(?:from|c?import) (\S+)", text, re.M))
        return
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, []) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            yield node.module, [alias.name for alias in node.names]


@pytest.fixture(scope="module")
def imports():
    found = {module: set() for module in MODULES}
    for file in FILES:
        for module, names in statements(file):
            inner = {f"{module}.{name}" for name in names}
            used = inner & MODULES if inner and inner <= MODULES else {module, *inner} & MODULES
            found[name_of(file)] |= used - {name_of(file)}
    return found


def test_every_part_has_its_place_and_only_the_public_modules_lie_at_the_top():
    assert set(map(part_of, MODULES)) == set(LEVEL)
    assert {file.stem for file in FILES if file.parent == PACKAGE} == PUBLIC


def may_import(user, used):
    if user in STEPS:
        return used in {user, *COMMON, *STEPS[user]}
    return user == used or LEVEL[used] < LEVEL[user]


def test_imports_run_one_way(imports):
    assert not [
        f"{user} imports {used}"
        for user in sorted(imports)
        for used in imports[user]
        if not may_import(part_of(user), part_of(used))
    ]


def test_no_modules_import_each_other_in_a_circle(imports):
    assert len(list(TopologicalSorter(imports).static_order())) == len(MODULES)


def shared(names_and_places):
    places = defaultdict(set)
    for name, place in names_and_places:
        places[name].add(place)
    return {name: at for name, at in places.items() if len(at) > 1 and name not in SAME_JOB}


def test_no_two_files_share_a_name():
    def is_offered(file):
        names = OFFERED.get(file.parent.name, ())
        return names is None or file.stem in names

    assert not shared((file.stem, name_of(file)) for file in FILES if not is_offered(file))


def test_no_two_classes_share_a_name():
    pattern = re.compile(r"^(?:cdef )?class (\w+)", re.M)
    assert not shared(
        (n, name_of(file)) for file in FILES for n in pattern.findall(file.read_text())
    )


def test_the_package_and_the_worker_load_without_spark():
    script = "import sys, tablejob, tablejob.work.task; sys.exit('pyspark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
