"""Every .pxd declares all that it can: what it forgets still runs, but slowly."""

import importlib
import re

import pytest

from tests.building import ROOT
from tests.declarations import Check, Pxd

FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts): file
    for file in sorted((ROOT / "tablejob").rglob("*.pxd"))
}
EXAMPLE = """
from tablejob.core.grid import Grid, check_slots

_MOST = 8

class Tall:
    def __init__(self, grid: Grid) -> None:
        self._grid, self.count = grid, 0

    def add(self, row: int, weight: float = 1.0) -> None:
        self.count += 1

def is_tall(grid: Grid | None, names: list[str], unknown: object) -> bool: ...

def stays_python(rows: list[int]) -> int:
    return sum(row for row in rows)
"""
DECLARED = """\
from tablejob.core.grid cimport Grid
from tablejob.core.grid cimport check_slots
cdef Py_ssize_t _MOST
@cython.final
cdef class Tall:
    cdef Grid _grid
    cdef readonly Py_ssize_t count
    cpdef int add(self, Py_ssize_t row, double weight=*) except -1
cpdef bint is_tall(Grid grid, list names, unknown) except -1"""


@pytest.fixture(scope="module")
def pxds():
    return {module: Pxd(file.read_text()) for module, file in FILES.items()}


def imported_names():
    """A constant that another module imports must stay a Python object."""
    names = {module: set() for module in FILES}
    folders = [ROOT / name for name in ("tablejob", "tests", "benchmarks")]
    for file in (file for folder in folders for file in folder.rglob("*.py*")):
        if file.suffix in (".py", ".pyx"):
            for statement in re.findall(
                r"from \S+ import (?:\([^)]*\)|\w[\w, ]*)", file.read_text()
            ):
                _, module, _, listed = statement.split(maxsplit=3)
                names.get(module, set()).update(re.findall(r"\w+", listed))
    return names


def test_no_declaration_is_forgotten(pxds):
    shared, advice = imported_names(), []
    for module, file in FILES.items():
        if not file.with_suffix(".pyx").exists():
            source, values = file.with_suffix(".py").read_text(), importlib.import_module(module)
            if lines := list(Check(module, source, pxds, vars(values), shared[module]).missing()):
                advice += [f"Write in {file.relative_to(ROOT)}:", *lines, ""]
    if advice:
        pytest.fail("\n".join(advice), pytrace=False)


def missing(pxd, pxds):
    return list(Check("example", EXAMPLE, {**pxds, "example": Pxd(pxd)}, {"_MOST": 8}).missing())


def test_an_empty_pxd_is_told_every_line(pxds):
    assert missing("", pxds) == DECLARED.splitlines()
    assert missing(DECLARED, pxds) == []


@pytest.mark.parametrize("line", [n for n in DECLARED.splitlines() if n[0] != "@" and n[-1] != ":"])
def test_each_forgotten_line_is_named(line, pxds):
    assert missing(DECLARED.replace(line, ""), pxds)[-1] == line


@pytest.mark.parametrize("forgotten", ["bint ", "list ", " except -1"])
def test_a_forgotten_type_or_error_value_is_named(forgotten, pxds):
    (line,) = missing("".join(DECLARED.rsplit(forgotten, 1)), pxds)
    assert line.startswith(DECLARED.splitlines()[-1])
