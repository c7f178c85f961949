"""Turn what the user names into a list of files, and choose among them."""

import glob
import os
import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tablejob.errors import UsageError
from tablejob.settings import Settings, parse_shard
from tablejob.storage import listings
from tablejob.storage.addresses import is_http, normalised, scheme_of, without_secrets
from tablejob.storage.disk import entry_of
from tablejob.storage.opening import Input, bucket_of
from tablejob.storage.wildcards import WILDCARDS, matches, matches_a_folder_of


@dataclass
class Finder:
    """Finds inputs. A file in a folder is one only if `wanted` says so; the rest are counted."""

    settings: Settings
    wanted: Callable[[Input], bool]
    # Whether a source is one to pass over, since the output may lie among the inputs.
    ignored: Callable[[str], bool]
    skipped: set[str] = field(default_factory=set, init=False)

    def find(
        self, names: Iterable[str], planned: Mapping[str, list[Input]] | None = None
    ) -> list[Input]:
        """Each input once, in the order given, after sampling, limiting and sharding.

        `planned` has the inputs of those names that were looked up in an index.
        """
        found: dict[str, Input] = {}
        for name in names:
            for item in planned[name] if planned and name in planned else self._expand(name):
                known = found.setdefault(item.source, item)
                if known.address != item.address:
                    raise UsageError(f"Two addresses differ only in their secrets: {item.source}.")
        self.skipped -= found.keys()
        return _chosen(list(found.values()), self.settings)

    def _expand(self, name: str) -> list[Input]:
        if listings.is_crawl_name(name):
            name = listings.listing_of_crawl(name, self.settings)
        name = normalised(name)
        if is_http(name):
            return self._named(input_at(name))
        skipped_before = len(self.skipped)
        found = list(self._in_cloud(name) if scheme_of(name) else self._on_disk(name))
        if not found:
            skipped = len(self.skipped) - skipped_before
            others = f" ({skipped:,} of other formats were skipped)" if skipped else ""
            raise UsageError(f"There is no file to read in {name}{others}.")
        return found

    def _named(self, file: Input, name: str | None = None) -> list[Input]:
        """`name` is how the user wrote it, which for a link is not where it leads."""
        if listings.is_listing(name := name or file.address):
            lines = listings.listed_addresses(name, self.settings)
            return [input_at(normalised(line)) for line in lines]
        return [file]

    def _matched(self, name: str, file: Input, pattern: str) -> list[Input]:
        if self.ignored(file.source):
            return []
        # A listing may lead to a whole crawl, which nobody should get by accident.
        if listings.is_listing(name) and not pattern.endswith(listings.ENDINGS):
            self.skipped.add(file.source)
            return []
        return self._named(file, name)

    def _in_folder(self, files: Iterable[Input]) -> Iterator[Input]:
        for file in files:
            if self.ignored(file.source):
                continue
            if not listings.is_listing(file.address) and self.wanted(file):
                yield file
            else:
                self.skipped.add(file.source)

    def _on_disk(self, name: str) -> Iterator[Input]:
        is_pattern = not os.path.lexists(name) and WILDCARDS.search(name)
        paths = sorted(glob.glob(name, recursive=True)) if is_pattern else [name]  # noqa: PTH207
        if not paths:
            raise UsageError(f"No file matches {name}.")
        for path in map(Path, paths):
            if path.is_dir():
                yield from self._in_folder(input_at(str(file)) for file in _files_under(path))
            elif path.is_file() and is_pattern:
                yield from self._matched(str(path), input_at(str(path)), name)
            elif path.is_file():
                yield from self._named(input_at(str(path)), str(path))
            elif path.exists():
                raise UsageError(f"{path} is a pipe or device; save it to a file first.")
            else:
                raise UsageError(f"There is no file or folder {path}.")

    def _in_cloud(self, name: str) -> Iterator[Input]:
        bucket, key = bucket_of(name, self.settings)
        start = WILDCARDS.split(key)[0]
        try:
            entries = list(bucket.starting_with(start, deep=True))
        except OSError as error:
            if start == key and Path(key).suffix:
                yield from self._named(
                    input_at(name)
                )  # reading may be allowed where listing is not
                return
            raise UsageError(f"Cannot list {name}: {error.strerror}.") from None
        for entry in entries:
            address = f"{bucket.address}/{entry.name}"
            file = Input(without_secrets(address), address, entry.size, entry.version)
            if entry.name == key:
                yield from self._named(file)
            elif matches(key, entry.name):
                yield from self._matched(address, file, name)
            elif matches_a_folder_of(key, entry.name):
                yield from self._in_folder([file])


def input_at(address: str) -> Input:
    if scheme_of(address):
        return Input(without_secrets(address), address)
    path = Path(address).resolve()
    item = Input(str(path).encode(errors="backslashreplace").decode(), str(path))
    with suppress(OSError):  # it is reported when the file is read
        entry = entry_of(path.name, path.stat())
        return item._replace(size=entry.size, version=entry.version)
    return item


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
