#!/bin/sh
# bin/python of the packed environment: the machine's own Python, with the packages beside this file.
# A virtual environment would not do, since it links to a path on the machine that packed it.
PYTHONPATH="$(cd "$(dirname "$0")/../lib" && pwd)${PYTHONPATH:+:$PYTHONPATH}"
export PYTHONPATH
exec "${TABLEJOB_PYTHON:-python@VERSION@}" "$@"
