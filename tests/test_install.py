"""The package as users get it, run outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.building import ROOT, SAMPLE
from tests.processes import MACHINE_PROXIES, environment

pytestmark = pytest.mark.slow

PROBE = "from tablejob.core import compiled; print(compiled.__file__, compiled.COMPILED)"


def run(*command, folder, **changes):
    ended = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=environment(**MACHINE_PROXIES, **changes),
        capture_output=True,
        text=True,
    )
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of just the files that a build needs."""
    folder = tmp_path / "source"
    shutil.copytree(
        ROOT / "tablejob", folder / "tablejob", ignore=shutil.ignore_patterns("*.so", "*.pyc")
    )
    for name in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / name, folder)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "source"]):
        run("git", *step, folder=folder)
    return folder


def install_and_use(requirement, tmp_path, **changes):
    """Gives whether the kernel loads. The libraries come from this environment."""
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-cache-dir", "--target", site]
    run(*pip, requirement, folder=tmp_path, **changes)
    use = {"folder": tmp_path, "PYTHONPATH": site}
    assert "Gannet Rock" in run(site / "bin" / "tablejob", "inspect", SAMPLE, **use)
    shipped = {file.relative_to(site) for file in (site / "tablejob").rglob("*")}
    needed = (
        file
        for file in (ROOT / "tablejob").rglob("*.*")
        if file.suffix not in (".c", ".so", ".pyc")
    )
    assert {file.relative_to(ROOT) for file in needed} <= shipped
    file, has_kernel = run(sys.executable, "-c", PROBE, **use).split()
    assert file.startswith(str(site))
    return has_kernel == "True"


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_built_wheel_works_and_holds_the_kernel(source, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", source, folder=tmp_path)
    assert install_and_use(next(tmp_path.glob("dist/*.whl")), tmp_path)


def test_an_install_from_git_works_even_without_a_compiler(source, tmp_path):
    assert not install_and_use(f"git+{source.as_uri()}", tmp_path, CC=shutil.which("false"))
