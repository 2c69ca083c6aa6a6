"""Plays games between wherefore and Stockfish through python-chess, and fails on any foul.

A foul is an illegal move, a crash, a loss on time, an announced mate that does not arrive, or an
analysis that lacks a line.
Every fifth game is Chess960.
"""

import argparse
import random
import shutil
import sys
import time
from collections import Counter

import chess
import chess.engine

OPENING_PLIES = 4


def opening(number: int) -> chess.Board:
    dice = random.Random(number)
    board = chess.Board.from_chess960_pos(dice.randrange(960)) if number % 5 == 4 else chess.Board()
    for _ in range(OPENING_PLIES):
        board.push(dice.choice(list(board.legal_moves)))
    return board


def play(
    number: int, ours: chess.engine.SimpleEngine, theirs: chess.engine.SimpleEngine, args: argparse.Namespace
) -> str:
    """The result for wherefore. python-chess raises an error for an illegal move or a crash."""
    board, side = opening(number), number % 2 == 0
    clock: float = args.seconds
    has_announced_mate = False
    while not (outcome := board.outcome(claim_draw=True)):
        if board.turn == side:
            limit = chess.engine.Limit(
                white_clock=clock, black_clock=clock, white_inc=args.increment, black_inc=args.increment
            )
            start = time.monotonic()
            result = ours.play(board, limit, game=number, info=chess.engine.INFO_SCORE, ponder=args.ponder)
            clock -= time.monotonic() - start
            if clock < 0 and not args.ignore_clock:
                sys.exit(f"game {number}: lost on time at {board.fen()}")
            clock += args.increment
            has_announced_mate |= (result.info["score"].relative.mate() or 0) > 0
        else:
            result = theirs.play(board, chess.engine.Limit(nodes=args.nodes), game=number)
        if not result.move:
            sys.exit(f"game {number}: no move at {board.fen()}")
        board.push(result.move)
    if has_announced_mate and outcome.winner != side:
        sys.exit(f"game {number}: an announced mate did not arrive; the game ended at {board.fen()}")
    return "drawn" if outcome.winner is None else "won" if outcome.winner == side else "lost"


def analyse(ours: chess.engine.SimpleEngine) -> None:
    lines = ours.analyse(opening(0), chess.engine.Limit(depth=3), multipv=3)
    if len({line["pv"][0] for line in lines}) != 3 or any(
        line["wdl"].relative.total() != 1000 for line in lines
    ):
        sys.exit(f"three lines with their chances were asked for, not {lines}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wherefore", help="the path of the binary")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=1.0, help="wherefore's clock at the start")
    parser.add_argument("--increment", type=float, default=0.02)
    parser.add_argument("--nodes", type=int, default=100, help="Stockfish's nodes for each move")
    parser.add_argument("--ignore-clock", action="store_true", help="for a busy machine: no loss on time")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--ponder", action="store_true", help="wherefore thinks in Stockfish's time")
    args = parser.parse_args()
    with (
        chess.engine.SimpleEngine.popen_uci(args.wherefore) as ours,
        chess.engine.SimpleEngine.popen_uci(shutil.which("stockfish") or "/usr/games/stockfish") as theirs,
    ):
        ours.configure({"Threads": args.threads, "UCI_ShowWDL": True})
        analyse(ours)
        results = Counter(play(number, ours, theirs, args) for number in range(args.games))
    print(
        f"{args.games} games, no foul:", ", ".join(f"{n} {result}" for result, n in sorted(results.items()))
    )


if __name__ == "__main__":
    main()
