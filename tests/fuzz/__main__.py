"""Fuzz the compiled code: `make fuzz`, or `make sanitize` to have its memory watched too."""

import argparse
import faulthandler
import random
import sys
import time

from tablejob.core.compiled import COMPILED
from tests.building import ROOT
from tests.fuzz.comparing import comparing
from tests.fuzz.inputs import MAKERS

FOUND = ROOT / "build" / "fuzz"
HANG_SECONDS = 60


def fuzz(first_seed, seconds):
    """Gives the number of faults. The input in hand is on disk, in case it ends the process."""
    FOUND.mkdir(parents=True, exist_ok=True)
    in_hand, end, seed, faults = FOUND / "last", time.monotonic() + seconds, first_seed, 0
    print(f"From seed {first_seed}; the input in hand is {in_hand}")
    with comparing() as fault_in:
        while time.monotonic() < end:
            for kind, make in MAKERS.items():
                in_hand.write_bytes(data := make(seed))
                faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
                if fault := fault_in(kind, data):
                    print(f"\n{in_hand.rename(FOUND / f'{kind}-{seed}')}: {fault}", flush=True)
                    faults += 1
            seed += 1
    print(f"{(seed - first_seed) * len(MAKERS)} inputs, {faults} faults")
    return faults


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seconds", type=float, default=180)
parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="the first one")
given = parser.parse_args()
if not COMPILED:
    sys.exit("Nothing is compiled, so there is nothing to fuzz.")
sys.exit(bool(fuzz(given.seed, given.seconds)))
