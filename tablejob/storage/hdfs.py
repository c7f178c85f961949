"""HDFS, through pyarrow and the libhdfs of the cluster's own Hadoop. It checks sums itself."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import PurePosixPath
from typing import IO

from pyarrow import fs

from tablejob.errors import InputFailed, JobStopped
from tablejob.storage.cloud import CloudStore
from tablejob.storage.disk import unfinished_name
from tablejob.storage.downloads import Download
from tablejob.storage.retries import TryAgain
from tablejob.storage.store import Entry

_REASONS: dict[int | None, str] = {errno.ENOENT: "missing", errno.EACCES: "forbidden"}


class HadoopStore(CloudStore):
    def fetch(self, key: str, start: int = 0, end: int | None = None) -> Download:
        with self._client() as system:
            file = system.open_input_file(f"/{key}")
            entry = _entry(system.get_file_info(f"/{key}"))
            file.seek(start)

        def read(size: int) -> bytes:
            with self._client():
                data: bytes = file.read(size if end is None else min(size, end - file.tell()))
            return data

        return Download(read, file.close, start, entry.size, entry.version, None)

    def stat(self, name: str) -> Entry | None:
        def look(key: str) -> fs.FileInfo:
            with self._client() as system:
                return system.get_file_info(f"/{key}")

        info = self._retried(name, look)
        return _entry(info)._replace(name=name) if info.is_file else None

    def _page(self, prefix: str, deep: bool, token: str | None) -> tuple[list[Entry], str | None]:
        inside = partial(fs.FileSelector, allow_not_found=True)
        with self._client() as system:
            siblings = system.get_file_info(inside(f"/{prefix.rpartition('/')[0]}"))
            found = [info for info in siblings if _key(info).startswith(prefix)]
            for folder in [info for info in found if deep and not info.is_file]:
                found += system.get_file_info(inside(f"/{_key(folder)}", recursive=True))
        return sorted(_entry(info) for info in found if info.is_file), None

    def _upload(self, key: str, content: IO[bytes]) -> None:
        """A file is seen while it is written, so it gets its name afterwards."""
        unfinished = f"/{self._prefix}{unfinished_name(key)}"
        with self._client() as system:
            for path in (unfinished, f"/{key}"):
                system.create_dir(str(PurePosixPath(path).parent))
            with system.open_output_stream(unfinished, compression=None) as file:
                shutil.copyfileobj(content, file)
            system.move(unfinished, f"/{key}")

    def _delete(self, key: str) -> None:
        with self._client() as system:
            system.delete_file(f"/{key}")

    @contextmanager
    def _client(self) -> Iterator[fs.FileSystem]:
        try:
            yield _file_system(self._bucket)
        except OSError as error:
            said = str(error.strerror or error).rstrip(".")
            reason = (
                "missing" if isinstance(error, FileNotFoundError) else _REASONS.get(error.errno)
            )
            raise InputFailed(reason, f"{said}.") if reason else TryAgain(said) from None


@lru_cache(maxsize=4)
def _file_system(name_node: str) -> fs.FileSystem:
    host, _, port = name_node.partition(":")
    try:  # without a port, Hadoop's configuration knows the name
        return fs.HadoopFileSystem(host, int(port or 0), replication=0)
    except (OSError, ValueError) as error:
        raise JobStopped(
            f"HDFS is out of reach ({str(error).rstrip('.')}); it needs Hadoop's libhdfs, "
            "with HADOOP_HOME set and CLASSPATH set to what `hadoop classpath --glob` prints."
        ) from None


def _key(info: fs.FileInfo) -> str:
    return str(info.path).lstrip("/")


def _entry(info: fs.FileInfo) -> Entry:
    return Entry(_key(info), info.size, str(info.mtime_ns))
