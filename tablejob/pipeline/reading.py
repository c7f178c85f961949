"""From names to inputs, and from an input to its documents: storage joined to archives."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path

from tablejob.archives import sniff
from tablejob.archives.unpack import Origin, is_ours, read_file
from tablejob.core.document import Document, Problem
from tablejob.core.hosts import host_of
from tablejob.core.tally import Tally
from tablejob.errors import INPUT_REASONS, InputFailed, JobStopped, Unreadable, UsageError
from tablejob.pipeline.captured import among_captures, captured
from tablejob.settings import Settings
from tablejob.storage.addresses import is_http, scheme_of, without_secrets
from tablejob.storage.captures import Wanted
from tablejob.storage.chosen_hosts import ChosenHosts, chosen_hosts, selection_of
from tablejob.storage.downloads import RemoteFile
from tablejob.storage.inputs import Finder
from tablejob.storage.opening import Input, open_address
from tablejob.storage.replay import Replay

_DOCUMENTS_AHEAD, _BYTES_AHEAD = 32, 4 << 20


def find_inputs(
    names: Iterable[str],
    settings: Settings,
    ignored: Callable[[str], bool] = lambda source: False,
    planned: Mapping[str, list[Input]] | None = None,
) -> tuple[list[Input], int]:
    """The inputs, and how many files in folders were skipped for being of no format of ours."""
    if settings.captures and not planned:
        raise UsageError("The setting captures is for extract and score; use read_captures here.")
    selection_of(settings)  # a wrong list of hosts fails here, and not in a task
    finder = Finder(settings, partial(_is_wanted, settings=settings), ignored)
    return finder.find(names, planned), len(finder.skipped)


def read_input(
    item: Input,
    settings: Settings,
    tally: Tally,
    part: tuple[int, int | None] = (0, None),
    tables_only: bool = False,
    replay: Replay | None = None,
) -> Iterator[Document | Problem]:
    """An input's documents and problems. If it fails, the last problem says why."""
    try:
        hosts = chosen_hosts(settings)
    except UsageError as error:
        raise JobStopped(f"{error} Every machine must be able to read it.") from None
    # Pages are counted by their hosts, so none may be left out unseen.
    tables_only = tables_only and not hosts and not item.wanted
    documents = _read(item, settings, tally, part, tables_only, replay)
    if item.wanted:
        documents = _read_wanted(item, item.wanted, settings, tally, part, documents)
    if hosts:
        documents = _on_hosts(documents, hosts, tally)
    while True:
        with tally.stopwatch("read"):
            ahead = _read_ahead(documents, item.source, tally)
        if not ahead:
            return
        while ahead:
            yield ahead.popleft()


def _read_ahead(
    documents: Iterator[Document | Problem], source: str, tally: Tally
) -> deque[Document | Problem]:
    """Taking turns with the parser for each page would cost both their place in the CPU's cache."""
    ahead: deque[Document | Problem] = deque()
    size = 0
    try:
        for found in islice(documents, _DOCUMENTS_AHEAD):
            ahead.append(found)
            size += len(found.body) if isinstance(found, Document) else 0
            if size >= _BYTES_AHEAD:
                break
    except JobStopped:
        raise
    except Exception as error:
        tally.failed = True
        ahead.append(Problem(source, None, None, *_reason_and_detail(error)))
    return ahead


def _read(
    item: Input,
    settings: Settings,
    tally: Tally,
    part: tuple[int, int | None],
    tables_only: bool,
    replay: Replay | None,
) -> Iterator[Document | Problem]:
    with open_address(item.address, settings, replay) as file:
        remote = file if isinstance(file, RemoteFile) else None
        try:
            url = item.source if is_http(item.source) else None
            origin = Origin(item.source, url, remote.content_type if remote else None)
            yield from read_file(file, origin, settings, tally, part, tables_only)
            size = (remote.size or remote.tell()) if remote else file.seek(0, 2)
            tally.counts["bytes"] += max(min(part[1] or size, size) - part[0], 0)
        finally:
            tally.counts["retries"] += remote.backoff.retries if remote else 0


def _read_wanted(
    item: Input,
    wanted: Wanted,
    settings: Settings,
    tally: Tally,
    part: tuple[int, int | None],
    whole: Iterator[Document | Problem],
) -> Iterator[Document | Problem]:
    start, end = part
    captures = [c for c in wanted.captures() if start <= c.offset and (not end or c.offset < end)]
    if all(capture.length for capture in captures):
        yield from captured(item, captures, settings, tally)
    else:
        yield from among_captures(item.source, whole, captures, tally)


def _on_hosts(
    documents: Iterable[Document | Problem], hosts: ChosenHosts, tally: Tally
) -> Iterator[Document | Problem]:
    for found in documents:
        is_damage = isinstance(found, Problem) and found.reason in INPUT_REASONS
        if is_damage or hosts.passes(host_of(found.url)):
            yield found
        else:
            tally.counts["skipped_pages"] += 1


def _reason_and_detail(error: Exception) -> tuple[str, str]:
    if isinstance(error, Unreadable):
        return error.reason, error.detail
    if isinstance(error, OSError):
        return "unreadable", f"Cannot read the file: {error.strerror or error}."
    return "internal-error", without_secrets(repr(error))[:500]


def _is_wanted(item: Input, settings: Settings) -> bool:
    if sniff.is_known_name(item.source):
        return True
    if not scheme_of(item.address) and not Path(item.address).is_file():
        return False
    try:
        with open_address(item.address, settings) as file:
            return is_ours(file, item.source)
    except (InputFailed, OSError):
        return True  # so that the failure is reported
