"""Values as text, for JSON Lines and CSV."""

import base64
import json
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

# JSON lets these stand, but some readers end a line at them.
_LINE_ENDS = {char: f"\\u{ord(char):04x}" for char in "\x85\u2028\u2029"}


def json_line(row: Mapping[str, Any]) -> str:
    line = _json(row)
    for char, escaped in _LINE_ENDS.items():
        line = line.replace(char, escaped)
    return line + "\n"


def as_text(value: object) -> str:
    if isinstance(value, datetime):  # in one spelling, since loaders guess a type from the first
        moment = value.astimezone(UTC) if value.tzinfo else value
        return moment.isoformat(timespec="microseconds")
    if isinstance(value, bool | list | dict):
        return _json(value)
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return "" if value is None else str(value)


def _json(value: object) -> str:
    try:
        return json.dumps(
            value, ensure_ascii=False, separators=(",", ":"), default=as_text, allow_nan=False
        )
    except ValueError:  # JSON has no NaN or infinity, which a user's own column may hold
        return _json(json.loads(json.dumps(value, default=as_text), parse_constant=lambda _: None))
