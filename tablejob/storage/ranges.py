"""A remote file of which only chosen ranges are fetched, at a rate that the server can bear."""

import sys
import time
from collections.abc import Callable

from tablejob.settings import Settings
from tablejob.storage.downloads import Download, RemoteFile
from tablejob.storage.replay import Replay


class RangedFile(RemoteFile):
    """Each request begins at least `pause` seconds after the last, repeated ones included.

    Closing waits out the last pause, so that whatever the caller opens next keeps the rate too.
    """

    _longest_skip = sys.maxsize  # within a range, the caller has judged the gaps

    def __init__(
        self, fetch: Callable[[int, int], Download], settings: Settings, pause: float
    ) -> None:
        super().__init__(self._paced, settings, Replay(room=0))
        self._fetch_range, self._pause = fetch, pause
        self._end = 1  # enough to be told the size
        self._next_request = 0.0

    def confine(self, start: int, end: int) -> None:
        """What is read next lies in this range, and comes with one request."""
        self._hang_up()
        self._position, self._end = start, end

    def read_range(self, start: int, end: int) -> bytes:
        self.confine(start, end)
        return self.read(end - start)

    @property
    def told_size(self) -> int | None:
        """Costs no request, and so is None before the first."""
        return self._size

    @property
    def version(self) -> str | None:
        self._start()
        return self._replay.headers.version if self._replay.headers else None

    def close(self) -> None:
        super().close()
        self._wait()

    def _paced(self, offset: int) -> Download:
        self._wait()
        self._next_request = time.monotonic() + self._pause
        return self._fetch_range(offset, self._end)

    def _wait(self) -> None:
        time.sleep(max(self._next_request - time.monotonic(), 0))


def shared_among(tasks: int, settings: Settings) -> Settings:
    """Each of `max_downloads` tasks keeps to its share of the rate, so fewer get larger shares."""
    return settings.replace(max_downloads=max(min(settings.max_downloads, tasks), 1))
