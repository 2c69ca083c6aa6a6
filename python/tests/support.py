"""Positions, files and the command line, for the tests."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data"
PUZZLES = ROOT / "plans" / "lichess.csv"
PROGRAM = os.environ.get("WHEREFORE", ROOT / "target" / "debug" / "wherefore")

# Win at Chess, 1.
MATE = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -"
FORK = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1"
BACK_RANK = "3r2k1/5ppp/8/8/q7/8/5PPP/R2R2K1 w - -"
THREATENED = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -"
SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
LEGALL = '[White "Légall"]\n\n1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0'


def untimed(result):
    return {key: value for key, value in result.items() if key != "micros"}


def command_line(*arguments):
    """The program's results, without their times."""
    run = subprocess.run(
        [PROGRAM, *map(str, arguments), "--format", "json"], capture_output=True, check=False
    )
    assert run.returncode in (0, 1) and run.stdout, run.stderr
    return [untimed(json.loads(line)) for line in run.stdout.splitlines()]


def dicts(results):
    return [untimed(result.to_dict()) for result in results]
