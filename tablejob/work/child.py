"""The watched process. It runs the functions that it is sent until its parent goes."""

import gc
import mmap
import os
import signal
import sys
import threading
import traceback
from multiprocessing.connection import Connection

from tablejob.errors import TablejobError
from tablejob.work.guard import SHARED_BYTES, Guard


def serve(channel: int, shared_file: int, scratch_file: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Tables are many small objects with no cycles; at its usual pace the collector only costs.
    gc.set_threshold(300_000, 10, 10)
    connection = Connection(channel)
    shared = memoryview(mmap.mmap(shared_file, SHARED_BYTES))
    scratch = os.fdopen(scratch_file, "r+b", buffering=0)
    while True:
        try:
            function, arguments, condemned, lost = connection.recv()
        except (EOFError, ConnectionError):
            return
        guard = Guard(shared, condemned, lost, scratch)
        answer: tuple[object, Exception | None]
        try:
            answer = function(*arguments, guard), None
        except TablejobError as error:
            answer = None, error
        except Exception:
            answer = None, RuntimeError(traceback.format_exc())
        guard.stop()
        connection.send(answer)
        del answer, arguments


def _end_with_parent() -> None:
    """The parent never writes to our input, so this read ends only when the parent does."""
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
