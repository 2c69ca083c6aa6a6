"""The calls about many records. They use every core, keep the order, and go on past a bad record."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from typing import TypeVar, Unpack

from ._games import Puzzle, Review, puzzles
from ._input import Source, Subject, subject
from ._positions import Analysis, Tagging
from ._request import Options, Request, checked
from ._result import Refusal

T = TypeVar("T")


def _ask(request: Request, sources: Iterable[Source], wrap: Callable[[str], T]) -> list[T | Refusal]:
    if isinstance(sources, str | os.PathLike):
        raise TypeError("expected many positions or games; give a list, or wherefore.read(path) for a file")
    subjects: list[Subject] = []
    unusable: dict[int, Refusal] = {}
    for index, source in enumerate(sources):
        try:
            subjects.append(subject(source))
        except (TypeError, ValueError) as error:
            # Such as the NaN of a data frame's empty cell.
            refused = {"format": 1, "id": None, "line": 1, "status": "error", "error": str(error)}
            unusable[index] = Refusal(json.dumps({"result": refused}))
    answers = (
        wrap(envelope) if has_result else Refusal(envelope) for has_result, envelope in request.run(subjects)
    )
    return [
        unusable[index] if index in unusable else next(answers)
        for index in range(len(subjects) + len(unusable))
    ]


def solve_many(
    positions: Iterable[Source], *, jobs: int | None = None, proof: bool = False, **options: Unpack[Options]
) -> list[Analysis | Refusal]:
    """`solve` for each position, in order, on `jobs` threads or every core. A bad one gives a Refusal."""
    return _ask(Request("solve", jobs, proof=proof, **checked(options)), positions, Analysis)


def explain_many(
    puzzles: Iterable[Source], *, jobs: int | None = None, proof: bool = False, **options: Unpack[Options]
) -> list[Analysis | Refusal]:
    """`explain` for each puzzle, in order, on `jobs` threads or every core. A bad one gives a Refusal."""
    return _ask(Request("explain", jobs, proof=proof, **checked(options)), puzzles, Analysis)


def tag_many(
    puzzles: Iterable[Source], *, jobs: int | None = None, rate: bool = False, **options: Unpack[Options]
) -> list[Tagging | Refusal]:
    """`tag` for each puzzle, in order, on `jobs` threads or every core. A bad one gives a Refusal."""
    return _ask(Request("tag", jobs, rate=rate, **checked(options)), puzzles, Tagging)


def review_many(
    games: Iterable[Source],
    *,
    jobs: int | None = None,
    min_gain: int | None = None,
    **options: Unpack[Options],
) -> list[Review | Refusal]:
    """`review` for each game, in order, on `jobs` threads or every core. A bad one gives a Refusal."""
    return _ask(Request("review", jobs, min_gain=min_gain, **checked(options)), games, Review)


def mine_many(
    games: Iterable[Source], *, jobs: int | None = None, min_moves: int = 1, **options: Unpack[Options]
) -> list[list[Puzzle] | Refusal]:
    """`mine` for each game, in order, on `jobs` threads or every core. A bad one gives a Refusal."""
    return _ask(Request("mine", jobs, min_moves=min_moves, **checked(options)), games, puzzles)
