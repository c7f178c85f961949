"""`make` leaves no stale extension. The real Makefile and setup.py build two small modules."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.building import ROOT
from tests.processes import environment

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("cc"), reason="needs cc")]

FILES = {
    "pyproject.toml": "[project]\nname = 'tablejob'\nversion = '0'\n"
    "[tool.setuptools]\npackages = ['tablejob', 'tablejob.core']",
    "constraints.txt": "",
    "tablejob/__init__.py": "",
    "tablejob/core/__init__.py": "",
    "tablejob/core/low.pyx": "",
    "tablejob/core/low.pxd": "cdef inline int factor():\n    return 2",
    "tablejob/core/high.py": "def answer():\n    return 10 * factor()",
    "tablejob/core/high.pxd": "from tablejob.core.low cimport factor\ncpdef int answer()",
    ".venv/bin/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"',
    ".venv/.tools": "",
    ".venv/.installed": "",
}


def test_make_rebuilds_what_changed_and_the_wheel_reuses_it(tmp_path):
    for name in ("Makefile", "setup.py"):
        shutil.copy(ROOT / name, tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    (tmp_path / ".venv/bin/python").chmod(0o755)
    core = tmp_path / "tablejob" / "core"

    def run(*command):
        given = environment(MAKEFLAGS=None, TABLEJOB_PLAIN=None, DIST=None)
        return subprocess.check_output(command, cwd=tmp_path, env=given, text=True)

    def answer_after(file, old, new):
        file.write_text(file.read_text().replace(old, new))
        run("make")
        return int(run(sys.executable, "-c", "from tablejob.core.high import *; print(answer())"))

    def built():
        return {os.fspath(file): file.stat().st_mtime_ns for file in tmp_path.rglob("*.o")}

    assert answer_after(core / "high.py", "", "") == 20
    first = built()
    assert answer_after(core / "high.py", "10", "-7") == -14
    assert len(built().items() - first.items()) == 1
    assert answer_after(core / "low.pxd", "2", "3") == -21  # which `high` only cimports
    before = built()
    assert answer_after(tmp_path / "setup.py", '"-O2"', '"-O0"') == -21
    assert not built().items() & before.items()

    before = built()
    run("make", "wheel")
    (core / "high.pxd").unlink()
    assert answer_after(core / "high.py", "factor()", "1") == -7  # plain again, and not hidden
    (core / "high.py").unlink()
    run("make", "wheel")
    assert built() == before
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        shipped = [name for name in wheel.namelist() if name.startswith("tablejob/core/")]
    assert [name for name in shipped if "high" in name] == []
    assert sum(name.endswith(".so") for name in shipped) == 2

    (core / "low.pyx").write_text("edited = True\n")
    run("make", "CC=false")  # a compiler that fails leaves no extension, rather than some
    assert list(core.glob("*.so")) == []
