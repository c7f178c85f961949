"""`tablejob bench` as a script. It starts its own local Spark, so run it with python."""

from tablejob.cli.bench import command
from tablejob.cli.running import run

if __name__ == "__main__":
    run(command)
