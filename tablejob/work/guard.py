"""The child's side of the watch: it publishes what it is working on, in shared memory."""

from collections.abc import Mapping, Sequence
from typing import IO, NamedTuple

from tablejob.errors import Refused

# The 64-bit words of the shared memory.
KEY, MILLISECONDS, MEMORY = range(3)
SHARED_BYTES = 24


class LostAttempt(NamedTuple):
    """What a child had spent on a call when it ended, at the work with this key."""

    key: int
    seconds: float
    cpu_seconds: float


class Guard:
    """`key` names a piece of work, by a number above 0 that is the same on every attempt.

    What an attempt writes to the unbuffered file `scratch` is there for the next one of the call.
    """

    def __init__(
        self,
        shared: memoryview | None = None,
        condemned: Mapping[int, Refused] | None = None,
        lost: Sequence[LostAttempt] = (),
        scratch: IO[bytes] | None = None,
    ) -> None:
        self.lost, self.scratch = lost, scratch
        self._words = (shared or memoryview(bytearray(SHARED_BYTES))).cast("q")
        self._condemned = condemned or {}

    def start(self, key: int, seconds: float = 0, memory: int = 0) -> None:
        """Begin a piece of work, with no limit where 0. Raises `Refused` if it failed before."""
        if key in self._condemned:
            raise self._condemned[key]
        self._words[KEY] = 0
        self._words[MILLISECONDS] = int(min(seconds, 1e9) * 1000)
        self._words[MEMORY] = min(memory, 1 << 62)
        self._words[KEY] = key

    def stop(self) -> None:
        self._words[KEY] = 0
