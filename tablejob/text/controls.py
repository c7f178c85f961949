"""Text from the web must not steer a terminal, nor reorder the line that it stands in."""

import re

CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def with_controls_escaped(text: str) -> str:
    """As JSON writes them."""
    return CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
