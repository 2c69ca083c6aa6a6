"""The calls about one position, game or result."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Unpack

from . import _native
from ._games import Puzzle, Review, puzzles
from ._input import Move, Source, line_words, subject
from ._positions import Analysis, Hint, Judgement, Tagging, Threat
from ._request import Options, Request, checked
from ._result import Refusal


def _ask(request: Request, source: Source, at: str | int | None = None) -> str:
    [(has_result, envelope)] = request.run([subject(source, at)])
    if not has_result:
        raise ValueError(str(Refusal(envelope)))
    return envelope


def solve(
    position: Source, *, at: str | int | None = None, proof: bool = False, **options: Unpack[Options]
) -> Analysis:
    """Looks for a mate, a gain of material, a saving draw, or the only move that holds.

    `position` is a FEN, a line of EPD, a Record, a chess.Board, or a node of a chess.pgn.Game. In a whole
    game, `at` names the place: 12 before White's twelfth move, "12..." before Black's, or "end".
    With `proof`, the result holds its proof, which `check` can replay.
    """
    return Analysis(_ask(Request("solve", proof=proof, **checked(options)), position, at))


def explain(
    position: Source,
    line: str | Iterable[Move] | None = None,
    *,
    at: str | int | None = None,
    proof: bool = False,
    **options: Unpack[Options],
) -> Analysis:
    """Explains a puzzle's own line, or `line`, which starts with the solver's move. Otherwise as `solve`."""
    request = Request("explain", line=line_words(line), proof=proof, **checked(options))
    return Analysis(_ask(request, position, at))


def why(
    position: Source, move: Move | None = None, *, at: str | int | None = None, **options: Unpack[Options]
) -> Judgement:
    """Judges a move, in SAN or UCI notation. With `at` and no move, it judges the one that was played there."""
    request = Request("why", play=None if move is None else str(move), **checked(options))
    return Judgement(_ask(request, position, at))


def threat(position: Source, *, at: str | int | None = None, **options: Unpack[Options]) -> Threat:
    """Finds what the opponent would do after a pass, and the moves that meet it."""
    return Threat(_ask(Request("threat", **checked(options)), position, at))


def hint(
    position: Source, level: int = 1, *, at: str | int | None = None, **options: Unpack[Options]
) -> Hint:
    """Gives away the weakness (level 1), the idea (2), the piece (3) or the move (4)."""
    return Hint(_ask(Request("hint", level=level, **checked(options)), position, at))


def tag(
    position: Source,
    line: str | Iterable[Move] | None = None,
    *,
    at: str | int | None = None,
    rate: bool = False,
    **options: Unpack[Options],
) -> Tagging:
    """Names the themes of `line`, or of a puzzle's own line, or else of the one that it proves.

    `line` starts with the solver's move. `rate` adds an estimate of the difficulty.
    """
    return Tagging(_ask(Request("tag", line=line_words(line), rate=rate, **checked(options)), position, at))


def review(game: Source, *, min_gain: int | None = None, **options: Unpack[Options]) -> Review:
    """Explains the errors and tactics of a game, as the command `annotate` does.

    `game` is PGN text, a Record, a chess.pgn.Game, or a chess.Board with its moves. `min_gain` is the least
    gain that counts as a tactic, in pawns.
    """
    return Review(_ask(Request("review", min_gain=min_gain, **checked(options)), game))


def mine(game: Source, *, min_moves: int = 1, **options: Unpack[Options]) -> list[Puzzle]:
    """Makes puzzles from a game, in which the solver makes at least `min_moves` moves."""
    return puzzles(_ask(Request("mine", min_moves=min_moves, **checked(options)), game))


def check(result: Analysis | Mapping[str, Any] | str) -> Literal["mate", "draw", "gain", "save", "nothing"]:
    """Replays a result's proof against every legal defence, and names what that showed.

    `result` was made with `proof=True`; it may be its dict, or a line of `solve --format json --proof`.
    A proof that is flawed or missing is a ValueError. The counterplay after a gain is in no proof.
    """
    if isinstance(result, Analysis):
        result = result.to_dict()
        if result["status"] == "solved" and "proof" not in result:
            raise ValueError("the result holds no proof; solve with proof=True")
    return _native.check(result if isinstance(result, str) else json.dumps(dict(result)))
