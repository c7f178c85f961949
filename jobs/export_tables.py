"""`tablejob export` for spark-submit."""

from tablejob.cli.export import command
from tablejob.cli.running import run

if __name__ == "__main__":
    run(command)
