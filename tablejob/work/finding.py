"""From what the user names to inputs: whole files, or those captures of them that are chosen."""

import sys
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tablejob.errors import UsageError
from tablejob.output import folder
from tablejob.output.ownership import is_own_address
from tablejob.pipeline.reading import find_inputs
from tablejob.settings import Settings
from tablejob.storage import listings
from tablejob.storage.addresses import without_secrets
from tablejob.storage.chosen_hosts import selection_of
from tablejob.storage.inputs import input_at
from tablejob.storage.opening import Input
from tablejob.storage.ranges import shared_among
from tablejob.storage.store import Store
from tablejob.work.capture_lists import check_start, list_files, list_rows
from tablejob.work.capture_plans import (
    CapturePlan,
    Planner,
    RowsOf,
    digest_of,
    new_plan,
    stored_plan,
)
from tablejob.work.crawl_index import index_files, index_rows

_LISTED = "--captures"


class Work(NamedTuple):
    inputs: list[Input]
    skipped_files: int
    skipped_captures: int
    # The files of the output that the inputs need, which an overwrite must spare.
    plan_files: frozenset[str]
    # Of the captures that the user listed.
    digest: str | None


@dataclass(frozen=True)
class Search:
    """Plans are kept in `store` and taken from there, unless `afresh`. A `dry` one keeps none."""

    settings: Settings
    store: Store | None
    planner: Callable[[], Planner]
    afresh: bool = False
    dry: bool = False
    quiet: bool = True

    def work(self, names: Sequence[str]) -> Work:
        settings, listed = self.settings, None
        if bool(names) == bool(settings.captures):
            raise UsageError("Name some inputs, or else give --captures, but not both.")
        if settings.captures:
            names, plans = [_LISTED], {_LISTED: (listed := self._of_lists())}
        else:
            is_chosen = settings.host or settings.hosts_file or settings.language
            crawls = (name for name in names if is_chosen and listings.has_index(name))
            plans = {crawl: self._of_index(crawl) for crawl in dict.fromkeys(crawls)}
        planned = {name: self._inputs(plan) for name, plan in plans.items()}
        return Work(
            *find_inputs(names, settings, self._is_own, planned),
            skipped_captures=sum(plan.skipped for plan in plans.values()),
            plan_files=frozenset(file for plan in plans.values() for file in plan.files),
            digest=listed.digest if listed else None,
        )

    def no_work(self) -> Work:
        """For a job on stored tables, whose filters must be right all the same."""
        return Work(*find_inputs([], self.settings), 0, frozenset(), None)

    def _of_index(self, crawl: str) -> CapturePlan:
        addresses = index_files(crawl, self.settings)
        names = [address.partition("?")[0].rpartition("/")[2] for address in addresses]
        return self._plan([crawl, names], addresses, index_rows, f"the index of {crawl}")

    def _of_lists(self) -> CapturePlan:
        files, settings = list_files(self.settings), self.settings
        if any(self._is_own(file.source) for file in files):
            raise UsageError("The output must be another folder than that of the captures.")
        with folder.failures_as(UsageError, f"Cannot read {files[0].source}"):
            check_start(files[0].address, shared_among(1, settings))
        # Where a change would not show, no stored plan will do.
        versions = [(file.source, file.size, file.version or uuid.uuid4().hex) for file in files]
        plan = self._plan(versions, [file.address for file in files], list_rows, "the captures")
        if plan.is_empty:  # as a failed query leaves it
            raise UsageError(f"There is no capture in {without_secrets(settings.captures[0])}.")
        return plan

    def _plan(
        self, origin: object, addresses: Sequence[str], rows_of: RowsOf, what: str
    ) -> CapturePlan:
        key, store = digest_of([origin, selection_of(self.settings)]), self.store
        with folder.failures_as(UsageError, f"Cannot write to {store and store.address}"):
            if store and not self.afresh and (plan := stored_plan(store, key)):
                return plan
            if not self.quiet:
                print(f"tablejob: Planning from {what}.", file=sys.stderr)
            make = partial(new_plan, None if self.dry else store, key, addresses, rows_of)
            return make(self.settings, self.planner())

    def _inputs(self, plan: CapturePlan) -> list[Input]:
        inputs: dict[str, Input] = {}
        for file, wanted in plan.wanted(None if self.dry else self.store):
            item = input_at(listings.archive_address(file, self.settings))
            if inputs.setdefault(item.source, item._replace(wanted=wanted)).wanted is not wanted:
                shown = without_secrets(file)
                raise UsageError(f"The captures name {item.source} in two ways; one is {shown}.")
        return list(inputs.values())

    def _is_own(self, source: str) -> bool:
        return self.store is not None and is_own_address(self.store, source)
