"""Tell a fault of the whole from that of one input: many new inputs in a row meet the same one."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tablejob.errors import JobStopped

# With a ban or the network down, a crawl would else fail slowly, 100,000 times.
_IN_A_ROW = {
    "forbidden": (5, "were refused. Check your access, or wait some hours if it is a ban"),
    "download": (20, "could not be fetched. Check the network and --base-url"),
}


class Setback(NamedTuple):
    """An attempt that did not give an input whole."""

    source: str
    status: str
    reason: str
    detail: str


class Streaks:
    """Only inputs that were never tried count, so each run gets further than the last."""

    def __init__(self, untried: Collection[str]) -> None:
        self._untried = untried
        self._lengths = dict.fromkeys(_IN_A_ROW, 0)

    def tell(self, setbacks: Sequence[Setback], inputs: int) -> None:
        """Of so many inputs that were just tried. Raises `JobStopped` at the end of a streak."""
        faults = [setback for setback in setbacks if setback.reason in _IN_A_ROW]
        if len(faults) < inputs:
            self._lengths = dict.fromkeys(_IN_A_ROW, 0)
            return
        for fault in faults:
            self._lengths[fault.reason] += fault.source in self._untried
            most, advice = _IN_A_ROW[fault.reason]
            if self._lengths[fault.reason] >= most:
                raise JobStopped(
                    f"{fault.source}: {fault.detail} The last {most} new inputs all {advice}; "
                    "then run the same command to go on."
                )
