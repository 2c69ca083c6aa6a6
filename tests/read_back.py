"""Has python-chess read the PGN and EPD of a run, and holds them to its JSON.

Usage: read_back.py RESULTS.json RESULTS.pgn RESULTS.epd
"""

import json
import sys
from pathlib import Path
from typing import Any

import chess
import chess.pgn


def check_game(game: chess.pgn.Game | None, result: dict[str, Any]) -> None:
    """python-chess reports an illegal move in any variation as an error."""
    assert game is not None and not game.errors, (result["id"], game and game.errors)
    line = [move.uci() for move in game.mainline_moves()]
    assert line == result.get("pv", []), (result["id"], line)
    if line:
        assert result["explanation"] in " ".join(str(game).split()), result["id"]
        arrows = [arrow for arrow in game.arrows() if arrow.color == "green"]
        assert [chess.square_name(arrow.tail) for arrow in arrows] == [line[0][:2]], result["id"]


def check_record(record: str, result: dict[str, Any]) -> None:
    chess960 = chess.Board(result["fen"]).has_chess960_castling_rights()
    board, operations = chess.Board.from_epd(record, chess960=chess960)
    assert board == chess.Board(result["fen"], chess960=chess960), record
    assert operations.get("id") == result["id"], record
    line = [chess.Move.from_uci(move) for move in result.get("pv", [])]
    assert operations.get("pv", []) == line and operations.get("bm", []) == line[:1], record
    assert operations.get("dm") == result.get("claim", {}).get("moves"), record
    assert not line or operations["c0"] == result["explanation"], record


def main() -> None:
    saved, pgn, epd = map(Path, sys.argv[1:])
    results = [json.loads(line) for line in saved.read_text(encoding="utf-8").splitlines()]
    with pgn.open(encoding="utf-8") as games:
        for result, record in zip(results, epd.read_text(encoding="utf-8").splitlines(), strict=True):
            check_game(chess.pgn.read_game(games), result)
            check_record(record, result)
    print(f"{len(results)} results agree")


if __name__ == "__main__":
    main()
