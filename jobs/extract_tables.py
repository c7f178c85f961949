"""`tablejob extract` for spark-submit: the fused plan."""

from tablejob.cli.extract import command
from tablejob.cli.running import run

if __name__ == "__main__":
    run(command)
