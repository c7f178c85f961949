"""The time that each stage of the work takes."""

from time import perf_counter

STAGES = ("read", "inflate", "decode", "parse", "detect", "structure", "write")


class Stopwatch:
    """Books each moment to one stage: `with stopwatch("parse"):` pauses the stage around it."""

    def __init__(self, seconds: dict[str, float] | None = None) -> None:
        self.seconds: dict[str, float] = seconds or dict.fromkeys(STAGES, 0.0)
        self._running: list[str] = []
        self._since = 0.0

    def __call__(self, stage: str) -> "Stopwatch":
        self._book()
        self._running.append(stage)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._book()
        self._running.pop()

    def __reduce__(self) -> tuple[type, tuple[dict[str, float]]]:
        return Stopwatch, (self.seconds,)

    def _book(self) -> None:
        now: float = perf_counter()
        if self._running:
            self.seconds[self._running[-1]] += now - self._since
        self._since = now
