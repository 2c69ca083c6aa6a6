"""Times the package beside the command line, two Python threads beside one, and each job on one core.

    python python/benchmarks/speed.py target/release/wherefore puzzles.csv games.pgn

Build the wheel and the program in the same profile, install the `ray` extra, and run it on idle cores.
"""

import argparse
import json
import os
import pickle
import subprocess
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

import pyarrow as pa

import wherefore
from wherefore._ray.rows import Worker
from wherefore._request import Request


def cpu_seconds() -> float:
    """Of this process and its children."""
    return time.process_time() + os.times().children_user + os.times().children_system


def race(rivals: Mapping[str, Callable[[], object]], rounds: int) -> list[tuple[float, float]]:
    """Runs the rivals in turn. Prints and gives the best wall and CPU seconds of each."""
    runs: dict[str, list[tuple[float, float]]] = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, work in rivals.items():
            wall, cpu = time.perf_counter(), cpu_seconds()
            work()
            runs[name].append((time.perf_counter() - wall, cpu_seconds() - cpu))
    best = [(min(wall for wall, _ in times), min(cpu for _, cpu in times)) for times in runs.values()]
    for name, (wall, cpu) in zip(rivals, best, strict=True):
        print(f"  {name:<14} {wall:7.2f} s wall {cpu:7.2f} s CPU")
    return best


def untimed(result: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in result.items() if key != "micros"}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ["program", "puzzles", "games"]:
        parser.add_argument(name)
    parser.add_argument("--first", type=int, default=2000, help="how many puzzles")
    parser.add_argument("--first-explained", type=int, default=300, help="how many of them to explain")
    parser.add_argument("--first-games", type=int, default=40, help="how many games")
    parser.add_argument("--nodes", type=int, default=1000, help="the limit in the two races")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    def puzzles() -> list[wherefore.Record]:
        return list(islice(wherefore.read(args.puzzles), args.first))

    def program() -> bytes:
        flags = [f"--first={args.first}", f"--nodes={args.nodes}", "--format=json"]
        return subprocess.run(
            [args.program, "solve", args.puzzles, *flags], capture_output=True, check=True
        ).stdout

    def batch() -> list[wherefore.Analysis | wherefore.Refusal]:
        return wherefore.solve_many(puzzles(), nodes=args.nodes)

    def threads(count: int) -> None:
        with ThreadPoolExecutor(count) as pool:
            list(pool.map(lambda record: wherefore.solve(record, nodes=args.nodes), puzzles()))

    pairs = list(zip(program().splitlines(), batch(), strict=True))
    equal = sum(untimed(json.loads(theirs)) == untimed(ours.to_dict()) for theirs, ours in pairs)
    print(f"{equal} of {len(pairs)} results equal the command line's, at {args.nodes} nodes")

    theirs, ours = race({"command line": program, "solve_many": batch}, args.rounds)
    print(
        f"solve_many takes {ours[0] / theirs[0]:.2f} times as long, and {ours[1] / theirs[1]:.2f} times the CPU"
    )
    one, two = race({"one thread": lambda: threads(1), "two threads": lambda: threads(2)}, args.rounds)
    print(f"two threads are {one[0] / two[0]:.2f} times as fast, for {two[1] / one[1]:.2f} times the CPU")

    records, games = puzzles(), list(islice(wherefore.read(args.games), args.first_games))
    own, everyone = time.thread_time(), time.process_time()
    for record in records:
        wherefore.solve(record, nodes=args.nodes)
    share = (time.thread_time() - own) / (time.process_time() - everyone)
    print(f"the calling thread, which alone takes the GIL, uses {share:.1%} of the CPU time")

    jobs = {
        "tag": (Request("tag"), records),
        "tag --rate": (Request("tag", rate=True), records),
        "explain": (Request("explain"), records[: args.first_explained]),
        "mine": (Request("mine"), games),
    }
    for name, (request, given) in jobs.items():
        parcel = pa.Table.from_pylist([{"records": pickle.dumps(given), "error": None}])
        start = time.process_time()
        Worker(request)(parcel)
        print(
            f"{name}: {len(given) / (time.process_time() - start):,.1f} a CPU second in a worker of wherefore-ray"
        )


if __name__ == "__main__":
    main()
