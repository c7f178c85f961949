"""Match keys in a bucket as `glob` matches paths on a disk."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

WILDCARDS = re.compile(r"[*?\[]")


def matches(pattern: str, key: str) -> bool:
    return _match(pattern.split("/"), key.split("/"))


def matches_a_folder_of(pattern: str, key: str) -> bool:
    folder, parts = pattern.rstrip("/"), key.split("/")
    if not folder or key.startswith(f"{folder}/"):
        return True
    return any(_match(folder.split("/"), parts[:depth]) for depth in range(1, len(parts)))


def _match(pattern: Sequence[str], parts: Sequence[str]) -> bool:
    if not pattern:
        return not parts
    if pattern[0] == "**":
        goes_deeper = bool(parts) and _fits("*", parts[0]) and _match(pattern, parts[1:])
        return goes_deeper or _match(pattern[1:], parts)
    return bool(parts) and _fits(pattern[0], parts[0]) and _match(pattern[1:], parts[1:])


def _fits(pattern: str, name: str) -> bool:
    is_hidden = name.startswith(".") and not pattern.startswith(".")
    return not is_hidden and fnmatchcase(name, pattern)
