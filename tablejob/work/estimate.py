"""What a job would take, worked out without fetching any archive."""

from collections.abc import Sequence
from typing import NamedTuple

from tablejob.settings import Settings
from tablejob.storage.addresses import is_http, scheme_of
from tablejob.storage.opening import Input


class Estimate(NamedTuple):
    """`pages` are those of captures. A file that is mostly wanted takes fewer `requests`."""

    inputs: int
    done_before: int
    whole_files: int
    pages: int
    size: int
    unsized_files: int
    requests: int
    # What the allowed rate makes the ranges over HTTP take.
    seconds: float


def estimate_of(inputs: Sequence[Input], done_before: int, settings: Settings) -> Estimate:
    wanted = [(item, item.wanted) for item in inputs if item.wanted]
    whole = [item for item in inputs if not item.wanted]
    paced = sum(each.requests for item, each in wanted if is_http(item.address))
    return Estimate(
        len(inputs),
        done_before,
        len(whole),
        pages=sum(each.pages for _, each in wanted),
        size=sum(each.size for _, each in wanted) + sum(item.size or 0 for item in whole),
        unsized_files=sum(item.size is None for item in whole),
        requests=sum(i.wanted.requests if i.wanted else 1 for i in inputs if scheme_of(i.address)),
        seconds=paced / settings.max_requests_per_second,
    )
