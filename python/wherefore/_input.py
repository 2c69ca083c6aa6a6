"""Takes text, records and python-chess's objects, without importing python-chess."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from ._native import Reader, Record

if TYPE_CHECKING:
    import chess
    import chess.pgn

Source: TypeAlias = "str | Record | chess.Board | chess.pgn.GameNode"
Move: TypeAlias = "str | chess.Move"
Subject: TypeAlias = tuple[str | Record, str | None]


def read(path: str | os.PathLike[str]) -> Iterator[Record]:
    """The records of a file of EPD, FENs, puzzle CSV or PGN, plain or compressed with zstd.

    They come in order and in constant memory. A bad record shows only when it is used. A file that
    cannot be opened is an OSError, and one that cannot be read any further is a ValueError.
    """
    return Reader(path)


def subject(source: Source, at: str | int | None = None) -> Subject:
    """What the native half reads: a record or its text, and the place in it if it is a game."""
    place = None if at is None else str(at)
    if isinstance(source, Record):
        return source, place
    if isinstance(source, str):
        return _encodable(source), place
    # Whoever holds one of these objects has imported its module.
    chess, pgn = sys.modules.get("chess"), sys.modules.get("chess.pgn")
    if pgn and isinstance(source, pgn.Game):
        if source.errors:
            raise ValueError(f"python-chess could not read all of the game: {source.errors[0]}")
        return _encodable(str(source)), place
    if pgn and isinstance(source, pgn.GameNode):
        return _moves_so_far(source.board()), place or "end"
    if chess and isinstance(source, chess.Board):
        return _moves_so_far(source), place or "end"
    advice = "; for a file, use wherefore.read(path)" if isinstance(source, os.PathLike) else ""
    raise TypeError(
        f"expected a FEN, PGN text, a Record, a chess.Board or a chess.pgn.Game, not {type(source).__name__}{advice}"
    )


def _encodable(text: str) -> str:
    """A lone surrogate must fail here, where it costs only its own item of a batch."""
    text.encode()
    return text


def _moves_so_far(board: chess.Board) -> str:
    """A board's move stack as PGN, so that repetitions and recaptures are seen."""
    variant = "Chess960" if board.chess960 and board.uci_variant == "chess" else board.uci_variant
    moves = " ".join(move.uci() if move else "--" for move in board.move_stack)
    return f'[Variant "{variant}"]\n[SetUp "1"]\n[FEN "{board.root().fen()}"]\n\n{moves} *\n'


def line_words(line: str | Iterable[Move] | None) -> list[str] | None:
    """The moves of a line, each as text."""
    if line is None:
        return None
    if isinstance(line, str):
        return re.sub(r"\d+\.+\s+", "", line).split()
    return [str(move) for move in line]
