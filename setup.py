"""Compile the inner loops: every module with a .pxd beside it, and every .pyx.

All else about the package is in pyproject.toml. docs/development.md explains the switches.
"""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

import Cython
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

CHECKED = bool(os.environ.get("TABLEJOB_SANITIZE"))
CORES = os.cpu_count() or 1
# Cython's own support code, once instead of in every module.
SHARED = "tablejob.core._cython"
NOT_COMPILED = "Nothing is compiled, so tablejob will be slow"
GENERATED = Path("build/cython")
FLAGS = ["-O0", "-g1", "-fsanitize=address"] if CHECKED else ["-O2", "-g0", "-fno-plt"]
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the annotations are mypy's; Cython's types are in the .pxd
    "infer_types": True,
    "auto_pickle": False,
    "binding": False,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "nonecheck": CHECKED,
}


def sources() -> dict[str, Path]:
    package = Path("tablejob")
    files = [declarations.with_suffix(".py") for declarations in package.rglob("*.pxd")]
    files += package.rglob("*.pyx")  # last, so that a .pyx wins over its plain twin
    return {".".join(file.with_suffix("").parts): file for file in files}


def forget_other_recipes() -> None:
    """Cython redoes a module when its sources change, but not when the options do."""
    recipe, noted = repr((Cython.__version__, FLAGS, DIRECTIVES)), GENERATED / "recipe"
    if not noted.exists() or noted.read_text() != recipe:
        shutil.rmtree(GENERATED, ignore_errors=True)
        GENERATED.mkdir(parents=True)
        noted.write_text(recipe)


def extensions() -> list[Extension]:
    if os.environ.get("TABLEJOB_PLAIN"):
        return []
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc").split()[0]
    if not shutil.which(compiler):  # known now, this spares a minute of translating to C
        print(f"{NOT_COMPILED}: there is no {compiler}", file=sys.stderr)
        return []
    forget_other_recipes()
    # Without contraction a sum of products is the same as in plain Python, on every processor.
    options = {"extra_compile_args": [*FLAGS, "-ffp-contract=off"], "extra_link_args": FLAGS}
    modules = [Extension(name, [str(file)], **options) for name, file in sorted(sources().items())]
    return cythonize(
        [*modules, Extension(SHARED, ["tablejob/core/_cython.c"], **options)],
        build_dir=str(GENERATED),
        compiler_directives={**DIRECTIVES, "show_performance_hints": False},
        shared_utility_qualified_name=SHARED,
        nthreads=CORES if sys.platform == "linux" else 0,  # elsewhere workers would rerun this file
        quiet=True,
    )


def remove_built(root: Path, keep: set[str]) -> None:
    for file in (root / "tablejob").rglob("*.so"):
        if str(file.relative_to(root)) not in keep:
            file.unlink()


class AllOrNone(build_ext):
    """Compiled modules call each other directly, so a part of them would fail at import."""

    def run(self) -> None:
        self.parallel = CORES
        root = Path("." if self.inplace else self.build_lib)  # a failed run forgets `inplace`
        remove_built(root, keep={self.get_ext_filename(each.name) for each in self.extensions})
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            remove_built(root, keep=set())
            self.extensions = []
            self.warn(f"{NOT_COMPILED}: {error}")


if __name__ == "__main__":
    setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNone})
