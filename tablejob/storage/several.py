"""Work on several files at a time, since a request to a store is mostly waiting."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")
R = TypeVar("R")

_SILENT_SECONDS = 3.0


def in_order(work: Callable[[T], R], items: Iterable[T], at_once: int) -> Iterator[R]:
    """`map`, but never more than `at_once` items ahead of its reader."""
    if at_once == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(at_once) as pool:
        ahead: deque[Future[R]] = deque()
        for item in items:
            ahead.append(pool.submit(work, item))
            if len(ahead) >= at_once:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()


def counting(files: Iterable[T], doing: str, quiet: bool, total: int | None = None) -> Iterable[T]:
    """Show how far a pass over files is, once it has taken a while."""
    if quiet:
        return files
    pause = 0.5 if sys.stderr.isatty() else 10.0
    return tqdm(files, doing, total, False, unit=" files", delay=_SILENT_SECONDS, mininterval=pause)
