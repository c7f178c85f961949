"""When to ask a server again, and how long to wait before."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from tablejob.errors import InputFailed, TablejobError
from tablejob.settings import Settings

T = TypeVar("T")

_LONGEST_WAIT_SECONDS = 60.0
# Failures that seldom pass by themselves, such as an unknown host, get this many tries.
_FEW_TRIES = 5


class TryAgain(Exception):
    """A request failed in a way that may pass. `final` is raised if it does not."""

    def __init__(
        self,
        cause: str,
        *,
        throttled: bool = False,
        wait: float = 0.0,
        final: TablejobError | None = None,
    ) -> None:
        super().__init__(cause)
        self.throttled = throttled
        self.wait = wait
        self.final = final


@dataclass
class Backoff:
    """Growing, jittered waits. The count starts afresh whenever the download moves on."""

    settings: Settings
    retries: int = 0
    _in_a_row: int = 0
    _unexplained: int = 0

    def wait(self, failure: TryAgain, under_way: bool) -> None:
        self._in_a_row += 1
        self._unexplained += not failure.throttled
        few = _FEW_TRIES * (2 if under_way else 1)
        if self._in_a_row >= self.settings.max_tries or self._unexplained >= few:
            tries = f"{self._in_a_row} {'try' if self._in_a_row == 1 else 'tries'}"
            raise failure.final or InputFailed("download", f"Gave up after {tries}: {failure}.")
        self.retries += 1
        ceiling = self.settings.retry_seconds * 2 ** min(self._in_a_row - 1, 20)
        pause = min(ceiling, _LONGEST_WAIT_SECONDS) * random.uniform(0.5, 1)
        time.sleep(max(pause, min(failure.wait, 10 * _LONGEST_WAIT_SECONDS)))

    def moved_on(self) -> None:
        self._in_a_row = self._unexplained = 0

    def retried(self, request: Callable[[], T], under_way: bool = False) -> T:
        while True:
            try:
                return request()
            except TryAgain as failure:
                self.wait(failure, under_way)
