"""Run a command so that every foreseen failure is one sentence and the designed exit status."""

import sys
from typing import NoReturn

import click

from tablejob.errors import TablejobError, UsageError
from tablejob.storage.addresses import without_secrets

INCOMPLETE, WRONG_CALL, INTERRUPTED = 1, 2, 130


def run(command: click.Command, name: str | None = None) -> NoReturn:
    try:
        status = command.main(
            prog_name=name, standalone_mode=False, help_option_names=["-h", "--help"]
        )
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except click.Abort:
        click.echo("tablejob: Interrupted.", err=True)
        status = INTERRUPTED
    except TablejobError as error:
        click.echo(f"tablejob: {without_secrets(str(error))}", err=True)
        status = WRONG_CALL if isinstance(error, UsageError) else INCOMPLETE
    sys.exit(status or 0)
