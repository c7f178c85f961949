"""metrics.json over the runs that make one output: each carries on from what it finds there."""

import json
from collections.abc import Sequence

from tablejob.output import folder
from tablejob.output.metrics import Metrics, metrics_of, writers_of
from tablejob.output.summaries import Summary
from tablejob.pipeline import pipeline_for
from tablejob.settings import Settings, result_settings
from tablejob.storage.chosen_hosts import selection_of
from tablejob.storage.store import Store

_SUMS = ("finished", "counts", "rejections", "error_reasons")


class Accounts:
    def __init__(
        self, store: Store, settings: Settings, overwrite: bool, application: str | None = None
    ) -> None:
        self._store, self._settings = store, settings
        self._models = pipeline_for(settings).models
        self._fresh = metrics_of("extract", settings, self._models, finished=False)
        if selection := selection_of(settings) | ({"captures": None} if settings.captures else {}):
            self._fresh["selection"] = selection
        if overwrite and application:
            self._fresh["overwritten_by"] = application
            found = folder.earlier_run(store) or {}
            overwrite = (found.get("job"), found.get("overwritten_by")) != ("extract", application)
        self.overwrites, self._is_resuming = overwrite, not overwrite
        self._earlier: Metrics | None = None
        self.skipped_files = self.skipped_captures = 0
        self.earlier()  # so that a wrong call is refused before the inputs are listed

    @property
    def recipe(self) -> str:
        """Runs at the same time must agree on this."""
        recipe = [result_settings(self._settings), self._models, self._fresh.get("selection")]
        return json.dumps(recipe, sort_keys=True)

    def choose_captures(self, digest: str | None) -> None:
        """Raises `UsageError` if the output was made from another list."""
        if digest:
            self._fresh["selection"]["captures"] = digest
            self.earlier()

    def earlier(self) -> Metrics | None:
        """What the output says now, if this run adds to it."""
        found = folder.earlier_run(self._store)
        self._earlier = found if self._is_resuming else None
        if self._earlier:
            folder.check_same_results(self._store, self._earlier, self._fresh)
        return self._earlier

    def opening(self) -> Metrics:
        """Unfinished, with this run among the writers."""
        earlier = self.earlier() or self._fresh
        self._is_resuming = True
        own = {name: self._fresh[name] for name in ("product_version", "settings", "models")}
        writers = writers_of([earlier, self._fresh])
        return {**earlier, **own, "written_by": writers, "finished": False}

    def closing(
        self,
        summaries: Sequence[Summary],
        *,
        finished: bool,
        seconds: float = 0.0,
        inherited_seconds: float = 0.0,
        pages: int = 0,
    ) -> Metrics:
        earlier = self._earlier or self._fresh
        summed = metrics_of(
            "extract",
            self._settings,
            self._models,
            summaries,
            finished=finished,
            wall_seconds=earlier["seconds"]["wall"] + seconds + inherited_seconds,
            pages_per_second=pages / seconds if pages else earlier["rates"]["pages_per_second"],
            skipped_files=self.skipped_files,
            skipped_captures=self.skipped_captures,
        )
        return {**earlier, **{name: summed[name] for name in (*_SUMS, "seconds", "rates")}}

    def if_true(self, summaries: Sequence[Summary], unread: Sequence[str]) -> Metrics | None:
        """The stored metrics, if summing up again would change nothing."""
        now, stored = self.closing(summaries, finished=not unread), self._earlier
        if not stored:
            return None
        stored = {**stored, "counts": self._fresh["counts"] | stored["counts"]}  # some are newer
        return stored if all(now[name] == stored[name] for name in _SUMS) else None
