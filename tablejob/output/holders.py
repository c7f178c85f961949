"""The process behind a claim. On the same machine, its death is seen at once."""

import os
import socket
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

import psutil


class Holder(NamedTuple):
    host: str
    # Containers share names and reuse numbers, so this tells whose numbers `pid` is among.
    system: str
    pid: int
    started: float

    @classmethod
    def this_process(cls) -> Self:
        return cls(socket.gethostname(), _system(), os.getpid(), _start_of(psutil.Process()))

    @property
    def is_on_this_machine(self) -> bool:
        return (self.host, self.system) == (socket.gethostname(), _system())

    @property
    def has_ended(self) -> bool:
        """False where it cannot be known."""
        if not self.is_on_this_machine:
            return False
        try:
            process = psutil.Process(self.pid)
            is_another = abs(_start_of(process) - self.started) > 2
            return bool(is_another or process.status() == psutil.STATUS_ZOMBIE)
        except psutil.Error as error:
            return isinstance(error, psutil.NoSuchProcess)

    def __str__(self) -> str:
        return f"process {self.pid} on {self.host}"


def _start_of(process: psutil.Process) -> float:
    """Counted from the boot, so that setting the clock changes nothing."""
    return round(process.create_time() - psutil.boot_time(), 1)


def _system() -> str:
    with suppress(OSError):
        boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        return f"{boot} {Path('/proc/self/ns/pid').readlink()}"
    return ""
