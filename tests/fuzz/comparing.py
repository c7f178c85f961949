"""Hold the compiled code to the plain code, which neither prunes pages nor frames records in C."""

import pickle
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

from tests.building import ROOT
from tests.fuzz.outcomes import outcome
from tests.processes import environment


@contextmanager
def comparing():
    """Gives a function from a kind of input and its bytes to what is wrong, or None."""
    with subprocess.Popen(
        [sys.executable, "-m", "tests.fuzz.outcomes"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=ROOT,
        env=environment(TABLEJOB_PLAIN=1, LD_PRELOAD=None, PYTHONMALLOC=None),
    ) as plain:
        yield partial(_fault, plain)


def _fault(plain, kind, data):
    pickle.dump((kind, data), plain.stdin)
    plain.stdin.flush()
    ours, theirs = outcome(kind, data), pickle.load(plain.stdout)
    for side, rows in (("compiled", ours), ("plain", theirs)):
        if rows and "fault" in rows[0]:
            return f"{side}: {rows[0]['fault']}"
    if len(ours) != len(theirs):
        return f"{len(ours)} rows compiled, {len(theirs)} plain"
    for one, other in zip(ours, theirs, strict=True):
        for name, value in one.items():
            if value != other.get(name):
                return (
                    f"{name} differs:\ncompiled {value!r:.2000}\nplain    {other.get(name)!r:.2000}"
                )
    return None
