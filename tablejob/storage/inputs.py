"""Turn what the user names into a list of files, and choose among them."""

import glob
import os
import random
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from tablejob.errors import InputFailed, JobStopped, UsageError
from tablejob.settings import Settings, parse_shard
from tablejob.storage import listings
from tablejob.storage.addresses import is_http, normalised, scheme_of, without_secrets
from tablejob.storage.opening import Input

_WILDCARDS = re.compile(r"[*?\[]")


@dataclass
class Finder:
    """Finds inputs. A file in a folder is one only if `wanted` says so; the rest are counted."""

    settings: Settings
    wanted: Callable[[Input], bool]
    # Beginnings of addresses to pass over, since the output may lie inside an input folder.
    ignored: tuple[str, ...] = ()
    skipped: int = field(default=0, init=False)

    def find(self, names: Iterable[str]) -> list[Input]:
        """Each input once, in the order given, after sampling, limiting and sharding."""
        found: dict[str, Input] = {}
        for name in names:
            for item in self._expand(name):
                known = found.setdefault(item.source, item)
                if known.address != item.address:
                    raise UsageError(f"Two addresses differ only in their secrets: {item.source}.")
        return _chosen(list(found.values()), self.settings)

    def _expand(self, name: str) -> list[Input]:
        if listings.is_crawl_name(name):
            name = listings.listing_of_crawl(name, self.settings)
        name = normalised(name)
        if is_http(name):
            return self._file(name)
        skipped_before = self.skipped
        found = list(self._on_s3(name) if scheme_of(name) else self._on_disk(name))
        if not found:
            skipped = self.skipped - skipped_before
            others = f" ({skipped:,} of other formats were skipped)" if skipped else ""
            raise UsageError(f"There is no file to read in {name}{others}.")
        return found

    def _file(self, address: str, size: int | None = None) -> list[Input]:
        if listings.is_listing(address):
            lines = listings.listed_addresses(address, self.settings)
            return [_input(normalised(line)) for line in lines]
        return [_input(address, size)]

    def _on_disk(self, name: str) -> Iterator[Input]:
        paths = [name] if os.path.lexists(name) else sorted(glob.glob(name, recursive=True))  # noqa: PTH207
        if not paths and _WILDCARDS.search(name):
            raise UsageError(f"No file matches {name}.")
        for path in map(Path, paths or [name]):
            if path.is_dir():
                yield from self._in_folder(_input(str(file)) for file in _files_under(path))
            elif path.is_file():
                yield from self._file(str(path))
            elif path.exists():
                raise UsageError(f"{path} is a pipe or device; save it to a file first.")
            else:
                raise UsageError(f"There is no file or folder {path}.")

    def _on_s3(self, name: str) -> Iterator[Input]:
        from tablejob.storage import s3

        prefix = _WILDCARDS.split(name)[0]
        try:
            found = dict(s3.objects(prefix, self.settings))
        except (InputFailed, JobStopped) as error:
            if prefix == name and Path(name).suffix:
                yield from self._file(name)  # reading may be allowed where listing is not
                return
            raise UsageError(f"Cannot list {name}: {error}") from None
        for address, size in found.items():
            if not address.endswith("/") and (address == name or fnmatchcase(address, name)):
                yield from self._file(address, size)
        folder = name.rstrip("/") + "/"
        inside = (a for a in found if a.startswith(folder) and not a.endswith("/"))
        yield from self._in_folder(_input(address, found[address]) for address in inside)

    def _in_folder(self, files: Iterable[Input]) -> Iterator[Input]:
        for file in files:
            if file.source.startswith(self.ignored):
                continue
            if self.wanted(file):
                yield file
            else:
                self.skipped += 1


def _input(address: str, size: int | None = None) -> Input:
    if scheme_of(address):
        return Input(without_secrets(address), address, size)
    path = Path(address).resolve()
    with suppress(OSError):  # it is reported when the file is read
        size = path.stat().st_size
    return Input(str(path).encode(errors="backslashreplace").decode(), str(path), size)


def _files_under(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise UsageError(f"Cannot list the folder {error.filename}: {error.strerror}.")

    seen = set()
    for parent, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:  # a link that leads back up
            folders.clear()
            continue
        seen.add(real)
        folders.sort()
        yield from (Path(parent, name) for name in sorted(files))


def _chosen(inputs: list[Input], settings: Settings) -> list[Input]:
    if settings.sample_inputs:
        # One shuffle for every size, so that a larger sample adds to a smaller one.
        order = list(range(len(inputs)))
        random.Random(settings.seed).shuffle(order)
        inputs = [inputs[number] for number in sorted(order[: settings.sample_inputs])]
    inputs = inputs[: settings.limit_inputs]
    if settings.shard:
        shard, shards = parse_shard(settings.shard)
        inputs = inputs[shard::shards]
    return inputs
