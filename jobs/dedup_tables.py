"""`tablejob dedup` for spark-submit."""

from tablejob.cli.dedup import command
from tablejob.cli.running import run

if __name__ == "__main__":
    run(command)
