"""Data flows one way: a package knows the shared model and those before it, and no other."""

import ast
import subprocess
import sys

import pytest

from tests.building import ROOT

# Beside the shared model, which is the modules at the top of the package.
MAY_IMPORT = {
    "storage": set(),
    "archives": set(),
    "html": {"archives"},
    "detect": {"html"},
    "structure": {"models"},
    "sheets": {"models", "structure", "archives"},  # the last to tell formats
    "output": {"storage"},
    "corpus": {"output", "storage"},
    "report": {"corpus", "output", "storage"},
}
PACKAGES = {path.name for path in (ROOT / "tablejob").iterdir() if path.is_dir()}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_knows_only_its_own_job(package):
    imported = {
        node.module.split(".")[1]
        for file in (ROOT / "tablejob" / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("tablejob.")
    }
    assert imported & PACKAGES <= MAY_IMPORT[package] | {package, "core", "text"}


def test_the_package_and_the_worker_load_without_spark():
    script = "import sys, tablejob, tablejob.work.task; sys.exit('pyspark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
