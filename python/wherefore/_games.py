"""The results about a game."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, Literal, Self

from ._native import card
from ._result import Field, Grade, Result, Solution, listed
from ._statement import Statement

Praise = Literal["only-move", "sacrifice", "combination"]


@dataclass(frozen=True)
class Accuracy:
    """How well each side played, from 0 to 100, by Lichess's formula. None for a side that made no move."""

    white: float | None
    black: float | None

    @classmethod
    def _of(cls, it: dict[str, Any]) -> Self:
        return cls(it["white"], it["black"])


class Tactic(Solution):
    """A tactic that stood on the board in a game."""

    _SUMMARY = ("ply", "san", "status")
    ply = Field[int]("How many half-moves come before it.")
    side = Field[Literal["white", "black"]]("Who had it.")
    status = Field[Literal["played", "missed", "open"]]("`open` if the game ends there.")
    played = Field[str | None]("The move of the game, in UCI notation.")


class Misplay(Result):
    """An error in a game."""

    _SUMMARY = ("ply", "san", "grade", "cause")
    ply = Field[int]("How many half-moves come before it.")
    side = Field[Literal["white", "black"]]("Who made it.")
    fen = Field[str]("The position before it.")
    played = Field[str]("The move, in UCI notation.")
    san = Field[str]("The move, in SAN.")
    grade = Field[Literal["inaccuracy", "mistake", "blunder"]]("By the drop in the winning chance.")
    cause = Field[Literal["allows", "misses", "ignores-threat", "positional", "unproved"]](
        "The first three are proved. `positional` is the critic's opinion with a reason, and `unproved` has none."
    )
    kind = Field[str | None]("In plain words, such as `Allowing forks`. None where no reason was found.")
    motif = Field[str | None]("The main theme of the line that shows the cause.")
    phase = Field[Literal["opening", "middlegame", "endgame"]]("The stage of the game.")
    chances = Field[tuple[float, ...]]("The mover's chance with the best move and with this one.", listed)
    again = Field[tuple[int, ...]]("The later plies at which the player left the same chance lying.", listed)
    better = Field[str | None]("A better move, in UCI notation.")
    refutation = Field[Solution | None]("What it allows.", Solution._of)
    missed = Field[Solution | None]("What it misses.", Solution._of)
    explanation = Field[str]("What is wrong with it.")
    statements = Field[tuple[Statement, ...]]("The explanation as data, a sentence each.", Statement._each)

    def __str__(self) -> str:
        return self.explanation

    def _cards(self) -> str:
        line = (self.played, *(self.refutation.pv if self.refutation else ()))
        return card(self.fen, f"{self.san}: {self.grade}", line, self.explanation, advised=False)


class GradedMove(Result):
    """The grade of one move of a game."""

    _SUMMARY = ("ply", "grade")
    ply = Field[int]("How many half-moves come before it.")
    grade = Field[Grade]("How good it is, in the critic's opinion or by the game's stored scores.")
    chance = Field[float]("The mover's winning chance after it, from -1 to 1.")
    praise = Field[Praise | None]("Why it deserves a `!`, if it does.")


class PraisedMove(Result):
    """An only move or a sound sacrifice in a game. A combination is told as a `Tactic` instead."""

    _SUMMARY = ("ply", "praise")
    ply = Field[int]("How many half-moves come before it.")
    praise = Field[Praise]("Why it deserves a `!`.")
    fen = Field[str]("The position before it.")
    explanation = Field[str]("What is good about it.")
    statements = Field[tuple[Statement, ...]]("The explanation as data, a sentence each.", Statement._each)

    def __str__(self) -> str:
        return self.explanation

    def _cards(self) -> str:
        title = "A sacrifice" if self.praise == "sacrifice" else "The only move"
        return card(self.fen, title, self.statements[0].line, self.explanation)


class Review(Result):
    """A game, with its errors and the tactics that were played and missed."""

    _SUMMARY = ("white", "black")
    white = Field[str | None]("White's name.")
    black = Field[str | None]("Black's name.")
    story = Field[str]("How the opening went, the turning point, and how the game was decided.")
    accuracy = Field[Accuracy]("How well each side played.", Accuracy._of)
    moves = Field[tuple[GradedMove, ...]]("The grade of each move.", GradedMove._each)
    errors = Field[tuple[Misplay, ...]]("Its errors, in their order.", Misplay._each)
    tactics = Field[tuple[Tactic, ...]]("Its tactics, in their order.", Tactic._each)
    praised = Field[tuple[PraisedMove, ...]]("Its only moves and sacrifices, in order.", PraisedMove._each)
    pgn = Field[str]("The game as it was, with marks, comments, arrows and variations added.")
    warnings = Field[tuple[str, ...]]("What was dropped or assumed in reading it.", listed)

    def __str__(self) -> str:
        return str(self._fields["text"]).rstrip()

    def _cards(self) -> str:
        return str(self._fields["cards"])


class Puzzle(Solution):
    """A tactic from a game, fit to be set: one move turns the game, and no other does."""

    _SUMMARY = ("id", "san", "claim")
    id = Field[str]("It depends only on the position, so the same puzzle from two games shares it.")
    ply = Field[int]("How many half-moves come before it in its game.")
    last_move = Field[str]("The opponent's move that led to it, in UCI notation.")
    rating = Field[int]("An estimate of its difficulty, on Lichess's scale.")
    url = Field[str | None]("The game's address, where its headers give one.")


def puzzles(envelope: str) -> list[Puzzle]:
    """The puzzles that were mined from one game."""
    return list(Puzzle._each(json.loads(envelope)["result"]))
