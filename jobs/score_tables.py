"""The staged plan, built from the column UDFs. It also scores an earlier run again."""

from tablejob.cli.running import run
from tablejob.cli.score import command

if __name__ == "__main__":
    run(command)
