"""All settings as one frozen object: defaults, then a TOML file, then flags."""

import difflib
import math
import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Self, TypeVar, get_args

from tablejob.core.hosts import host_named
from tablejob.core.version import SETTINGS_FORMAT_VERSION
from tablejob.errors import UsageError
from tablejob.text.language import language_code

MIB = 1 << 20
UNKNOWN_LANGUAGE = "unknown"
T = TypeVar("T")

_TYPE_NAMES: dict[Any, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
}
_NUMBERS: dict[Any, type] = {int: Integral, float: Real}  # NumPy's too
_Texts = tuple[str, ...]


def _result(default: T, **rules: Any) -> T:
    """A setting that changes what is written, so that a resumed run must keep it."""
    return field(default=default, metadata={"changes_results": True, **rules})


def _limit(default: T, reason: str, least: float = 1) -> T:
    """A resumed run may raise it, and then reads again what has errors of this reason."""
    return _result(default, reason=reason, least=least)


def _operation(default: T, **rules: Any) -> T:
    """A setting that only says where, or how patiently, the work is done."""
    return field(default=default, metadata=rules)


def language_named(tag: str) -> str:
    if code := UNKNOWN_LANGUAGE if tag.lower() == UNKNOWN_LANGUAGE else language_code(tag):
        return code
    raise UsageError(f"Expected a language's code such as 'en', or 'unknown', not {tag!r}.")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Every setting of tablejob. conf/default.toml explains each."""

    detector: str = _result("learned")
    keep: str = _result("genuine", choices=("genuine", "all"))
    structure: bool = _result(True)
    markup: bool = _result(True)

    min_text_length: int = _result(3, least=0)
    min_row_ratio: float = _result(1.0, least=0)
    max_row_distance: float = _result(0.5, least=0, most=1)
    min_score: float = _result(0.5, least=0, most=1)
    sheet_detector: str = _result("learned")

    # A model's digest is what a resumed run must keep, wherever its file lies.
    detector_model: str | None = _operation(None)
    structure_model: str | None = _operation(None)
    sheet_model: str | None = _operation(None)

    # Likewise, what these choose must stay the same, however it is written.
    host: tuple[str, ...] = _operation((), each=host_named)
    hosts_file: tuple[str, ...] = _operation(())
    exclude_host: tuple[str, ...] = _operation((), each=host_named)
    exclude_hosts_file: tuple[str, ...] = _operation(())
    language: tuple[str, ...] = _operation((), each=language_named)
    captures: tuple[str, ...] = _operation(())

    max_document_bytes: int = _limit(32 * MIB, "too-large")
    max_nesting: int = _limit(200, "too-deep")
    max_slots: int = _limit(2_000_000, "too-many-slots")
    max_text_bytes: int = _limit(64 * MIB, "too-much-text")
    max_page_seconds: float = _limit(10.0, "too-slow", least=0.01)
    max_page_memory: int = _limit(2048 * MIB, "too-much-memory", least=MIB)
    max_workbook_bytes: int = _limit(256 * MIB, "too-large")
    max_sheet_slots: int = _limit(20_000_000, "too-many-slots")
    max_sheet_text_bytes: int = _limit(512 * MIB, "too-much-text")
    max_workbook_seconds: float = _limit(600.0, "too-slow", least=0.01)
    max_workbook_memory: int = _limit(8192 * MIB, "too-much-memory", least=MIB)

    master: str | None = _operation(None)
    unit_bytes: int | None = _operation(None, least=1)
    near_threshold: float = _operation(0.7, least=0.1, most=1)  # of dedup, which never resumes

    base_url: str | None = _operation(None)
    limit_inputs: int | None = _operation(None, least=1)
    sample_inputs: int | None = _operation(None, least=1)
    seed: int = _operation(0)
    shard: str | None = _operation(None)

    max_downloads: int = _operation(10, least=1)
    max_requests_per_second: float = _operation(10.0, least=0.01)
    max_tries: int = _operation(1000, least=1)
    retry_seconds: float = _operation(1.0, least=0)
    timeout_seconds: float = _operation(60.0, least=0.01)
    s3_endpoint: str | None = _operation(None)
    s3_region: str | None = _operation(None)
    anonymous: bool = _operation(False)
    requester_pays: bool = _operation(False)

    def __post_init__(self) -> None:
        for setting in fields(self):
            name, value = setting.name, getattr(self, setting.name)
            check = _checked_list if setting.type == _Texts else checked
            value = check(f"The setting {name}", setting.type, setting.metadata, value)
            object.__setattr__(self, name, value)
        if self.shard is not None:
            parse_shard(self.shard)

    @classmethod
    def load(cls, path: str | PathLike[str] | None = None, /, **changes: Any) -> Self:
        """The defaults, overlaid by the TOML file at `path` and then by `changes`."""
        return cls().replace(**{**(_read_file(Path(path)) if path else {}), **changes})

    def replace(self, **changes: Any) -> Self:
        """A copy with some settings changed."""
        current = vars(self)
        for name in changes.keys() - current.keys():
            raise UsageError(f"There is no setting {name!r}{suggestion(name, current)}.")
        return type(self)(**{**current, **changes})


# Each limit, with the reason that errors/ gives for what is past it.
LIMITS: dict[str, str] = {
    item.name: item.metadata["reason"] for item in fields(Settings) if "reason" in item.metadata
}
# Each model that a user may replace, with the setting that does so.
MODEL_SETTINGS = {
    "detector": "detector_model",
    "structure": "structure_model",
    "sheets": "sheet_model",
}


def limits_of(settings: Settings) -> dict[str, float]:
    return {name: getattr(settings, name) for name in LIMITS}


def chosen_settings(settings: Settings | None, changes: Mapping[str, Any]) -> Settings:
    """Of a function that takes `settings=`, and any setting by its name."""
    return (settings or Settings()).replace(**changes)


def result_settings(settings: Settings) -> dict[str, Any]:
    """The settings that change what a run writes."""
    chosen = (item.name for item in fields(settings) if item.metadata.get("changes_results"))
    return {name: getattr(settings, name) for name in chosen}


def from_text(options: Mapping[str, str]) -> dict[str, Any]:
    """Settings given as text, each read as its type if it can be; the rest is refused later."""
    kinds = {item.name: (get_args(item.type) or [item.type])[0] for item in fields(Settings)}
    values: dict[str, Any] = dict(options)
    for name, text in options.items():
        if kinds.get(name, str) is not str:
            with suppress(ValueError):
                values[name] = tomllib.loads(f"value = {text.lower()}")["value"]
    return values


def parse_shard(shard: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", shard)
    if not match or int(match[1]) >= int(match[2]):
        raise UsageError(f"The shard must be I/N with I from 0 to N-1, such as 0/4, not {shard!r}.")
    return int(match[1]), int(match[2])


def suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(known), n=1)
    return f" (did you mean {close[0]!r}?)" if close else ""


def checked(what: str, annotation: Any, rules: Mapping[str, Any], value: Any) -> Any:
    """The one check of a user's value, be it a setting or a filter. `what` names it."""
    kind, *optional = get_args(annotation) or [annotation]
    if value is None and optional:
        return None
    if isinstance(value, _NUMBERS.get(kind, ())) and type(value) is not bool:
        value = kind(value)
    if type(value) is not kind or (kind is float and not math.isfinite(value)):
        expected: str | None = _TYPE_NAMES[kind]
    else:
        expected = _broken_rule(rules, value)
    if expected:
        raise UsageError(f"{what} must be {expected}, not {value!r}.")
    return value


def _checked_list(what: str, annotation: Any, rules: Mapping[str, Any], given: Any) -> _Texts:
    """One text or several. Those that `each` reads may stand between commas; the rest are files."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str)
    values = given if is_several else [] if given is None else [given]
    texts = [checked(what, str, {}, fspath(v) if isinstance(v, PathLike) else v) for v in values]
    if read := rules.get("each"):
        texts = [read(part.strip()) for text in texts for part in text.split(",")]
    return tuple(sorted(set(texts)))


def _broken_rule(rules: Mapping[str, Any], value: Any) -> str | None:
    if "choices" in rules and value not in rules["choices"]:
        return " or ".join(map(repr, rules["choices"]))
    if "least" in rules and value < rules["least"]:
        return f"at least {rules['least']}"
    if "most" in rules and value > rules["most"]:
        return f"at most {rules['most']}"
    return None


def _read_file(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UsageError(f"Cannot read the settings file {path}: {error.strerror}.") from None
    except ValueError as error:
        raise UsageError(f"The settings file {path} is not valid TOML: {error}.") from None
    version = values.pop("format_version", 1)
    if type(version) is not int:
        raise UsageError(f"The format_version in {path} must be a whole number, not {version!r}.")
    if version != SETTINGS_FORMAT_VERSION:
        raise UsageError(
            f"The settings file {path} has format version {version!r}, but this tablejob reads "
            f"version {SETTINGS_FORMAT_VERSION}."
        )
    return values
