"""The flags that commands share, and the settings that they make."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from tablejob.detect.detectors import NAMES
from tablejob.errors import UsageError
from tablejob.settings import Settings, from_text

F = TypeVar("F", bound=Callable[..., Any])

_DEFAULTS = Settings()
_MASTER_HELP = "Spark's master, or sc://HOST for Spark Connect.  [default: local[*,4]]"
_OUTPUT_HELP = "A folder, or an s3://, gs://, abfss:// or hdfs:// address."


def together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def apply(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return apply


def _switch_off(flag: str, name: str, help: str) -> Callable[[F], F]:
    return click.option(flag, name, flag_value=False, default=None, help=help)


def _several(flag: str, name: str, metavar: str, help: str) -> Callable[[F], F]:
    return click.option(flag, name, multiple=True, metavar=metavar, help=help)


configuration = together(
    click.option("--config", metavar="FILE", help="A TOML file of NAME = VALUE settings."),
    click.option("--set", "assignments", metavar="NAME=VALUE", multiple=True, help="One setting."),
)
detection = together(
    click.option(
        "--detector",
        metavar="NAME",
        help=f"One of {', '.join(NAMES)}.  [default: {_DEFAULTS.detector}]",
    ),
    click.option(
        "--min-score",
        type=float,
        metavar="0..1",
        help="What `learned` asks of a table.  [default: 0.5]",
    ),
    click.option(
        "--sheet-detector",
        metavar="NAME",
        help="One of learned, rac, separators.  [default: learned]",
    ),
    _switch_off("--no-structure", "structure", "Skip row roles, columns, kind and title."),
)
writing = together(
    click.option(
        "--keep", metavar="genuine|all", help="With all, rejected tables are written too."
    ),
    _switch_off("--no-html", "markup", "Do not store each table's markup."),
)
choice_of_inputs = together(
    click.option("--base-url", metavar="URL", help="Where relative lines and rows start from."),
    click.option("--limit-inputs", type=int, metavar="N", help="Only the first N inputs."),
    click.option("--sample-inputs", type=int, metavar="N", help="Only N inputs, drawn at random."),
    click.option("--seed", type=int, metavar="S", help="Of that draw.  [default: 0]"),
    click.option("--shard", metavar="I/N", help="Only every Nth input, starting at I from 0."),
)
choice_of_pages = together(
    _several("--host", "host", "HOST,...", "Only these, with their subdomains."),
    _several("--hosts", "hosts_file", "FILE", "The same, one a line."),
    _several("--exclude-host", "exclude_host", "HOST,...", "Leave these out."),
    _several("--exclude-hosts", "exclude_hosts_file", "FILE", "The same, one a line."),
    _several("--language", "language", "CODE,...", "Only tables in these, such as en,de,unknown."),
    _several("--captures", "captures", "FILE", "In place of INPUT: Parquet, CSV or CDX rows."),
)
_running = together(
    click.option("--overwrite", is_flag=True, help="Replace an earlier output."),
    click.option(
        "--master",
        metavar="URL",
        help="Spark's master, or sc://HOST for Spark Connect.  [default: local[*,4]]",
    ),
    click.option("--verbose", is_flag=True, help="Show Spark's own log."),
)
spark_job = together(
    click.option("--output", "-o", required=True, metavar="DIR", help=_OUTPUT_HELP), _running
)
# Both plans take the same inputs and flags.
job_from_inputs = together(
    click.argument("inputs", nargs=-1, metavar="INPUT..."),
    click.option("--output", "-o", metavar="DIR", help=f"{_OUTPUT_HELP}  [required]"),
    click.option("--dry-run", is_flag=True, help="Only say what the job would take."),
    _running,
    choice_of_pages,
    detection,
    writing,
    choice_of_inputs,
    configuration,
)


def needed(output: str | None) -> str:
    """Only a dry run can do without."""
    if output is None:
        raise click.MissingParameter(param_hint="'--output' / '-o'", param_type="option")
    return output


def settings_from(flags: Mapping[str, Any]) -> Settings:
    """The defaults, then `--config`, then `--set`, then each other flag that was given."""
    given = {name: value for name, value in flags.items() if value not in (None, ())}
    config, assigned = given.pop("config", None), {}
    for assignment in given.pop("assignments", ()):
        name, equals, value = assignment.partition("=")
        if not equals:
            raise UsageError(f"--set takes NAME=VALUE, not {assignment!r}.")
        assigned[name.strip()] = value.strip()
    return Settings.load(config, **{**from_text(assigned), **given})
