"""Fill the templates. Jinja2 escapes every value, so that text from the web stays text."""

import json
import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tablejob.report import cards, charts
from tablejob.report.facts import Facts
from tablejob.report.gallery import MOST_COLUMNS

# A control character has no look, and a stray direction mark would reorder its neighbours.
_CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]", re.IGNORECASE | re.ASCII)


def render_page(facts: Facts) -> str:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    figures = (charts.number, charts.duration, charts.byte_size)
    templates.filters.update({each.__name__: each for each in figures}, shortened=_shortened)
    templates.tests["web_address"] = lambda address: bool(_WEB_ADDRESS.match(address))
    templates.globals.update(MOST_COLUMNS=MOST_COLUMNS)
    return templates.get_template("report.html.jinja").render(
        **facts._asdict(), cards=cards, ranking=charts.ranking, settings=_settings(facts)
    )


def _printable(value: Any) -> Any:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return _CONTROL.sub("\ufffd", value) if is_text else value


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _settings(facts: Facts) -> dict[str, str]:
    metrics, dedup = facts.metrics, facts.metrics.get("dedup", {})
    named = {
        "folder": facts.address,
        **{name: dedup.get(name) or None for name in ("runs", "against", "filters")},
        **{f"model: {name}": digest for name, digest in metrics["models"].items()},
        **metrics["settings"],
    }
    return {k: json.dumps(v, ensure_ascii=False) for k, v in named.items() if v not in (None, [])}
