"""The package as users get it, run outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.building import ROOT, SAMPLE
from tests.processes import MACHINE_PROXIES, TABLEJOB, environment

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
    """Gives whether the compiled core loads. The libraries come from this environment."""
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-cache-dir", "--target", site]
    run(*pip, requirement, folder=tmp_path, **changes)
    use = {"folder": tmp_path, "PYTHONPATH": site}
    shown = run(site / "bin" / "tablejob", "inspect", SAMPLE, **use)
    assert "Gannet Rock" in shown
    assert shown == run(*TABLEJOB, "inspect", SAMPLE, folder=tmp_path)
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
def test_a_wheel_built_from_the_sdist_works_and_holds_the_compiled_core(source, tmp_path):
    """The one test that compiles the whole package."""
    dist = tmp_path / "dist"
    sdist = [sys.executable, "-m", "build", "--sdist", "--outdir", dist, source]
    run(*sdist, folder=tmp_path, TABLEJOB_PLAIN=1)  # or it too would translate everything to C
    wheel = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", "-w", dist]
    run(*wheel, next(dist.glob("*.tar.gz")), folder=tmp_path)
    assert install_and_use(next(tmp_path.glob("dist/*.whl")), tmp_path)


def test_an_install_from_git_works_even_without_a_compiler(source, tmp_path):
    assert not install_and_use(f"git+{source.as_uri()}", tmp_path, CC="no-such-compiler")
