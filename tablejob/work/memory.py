"""How much memory a process has needed."""

import resource
import sys
from pathlib import Path

from tablejob.work.guard import Guard


def peak_memory(guard: Guard | None = None) -> int:
    """The most bytes that this process has had resident."""
    status = Path("/proc/self/status")
    if status.exists():  # on Linux, getrusage would count the parent's memory too
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024
