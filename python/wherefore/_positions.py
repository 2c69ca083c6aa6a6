"""The results about one position."""

from __future__ import annotations

from typing import Literal

from ._native import card
from ._result import Claim, Field, Grade, Opinion, Result, Solution, listed
from ._statement import Statement


class _AboutPosition(Result):
    id = Field[str | None]("The record's name, if it has one.")
    fen = Field[str](
        "The position. Where a puzzle starts with the opponent's move, it is the one after that."
    )
    warnings = Field[tuple[str, ...]]("What was dropped or assumed in reading it.", listed)


class Analysis(_AboutPosition):
    """What `solve` or `explain` found. Where there is no move, what would describe it is None or empty."""

    _SUMMARY = ("status", "san", "claim")
    status = Field[Literal["solved", "described", "unknown", "game-over"]](
        "`unknown` never means that there is nothing to find. `described` is a given line, not proved."
    )
    move = Field[str | None]("The move, in UCI notation.")
    san = Field[str | None]("The move, in SAN.")
    claim = Field[Claim | None]("What it was proved to achieve.", Claim._of)
    pv = Field[tuple[str, ...]]("The main line, in UCI notation.", listed)
    themes = Field[tuple[str, ...]]("In Lichess's names, the main one first.", listed)
    opinion = Field[Opinion | None](
        "The critic's best move. It is there where nothing is proved.", Opinion._of
    )
    unproved_plan = Field[str | None]("The plan of several moves that the opinion starts, if it has a name.")
    explanation = Field[str | None]("Why the move works, or else the opinion, in a chess player's English.")
    statements = Field[tuple[Statement, ...]]("The explanation as data, a sentence each.", Statement._each)
    plan = Field[str | None]("The verified plan, in Edwards's notation.")
    stop = Field[str]("Why the search ended, such as `settled` or `nodes`.")
    nodes = Field[int]("How many positions it visited.")

    def __str__(self) -> str:
        if self.status == "game-over":
            return "The game is over."
        return self.explanation or "No tactic was found, though there may be one."

    def _cards(self) -> str:
        if self.san is None and (opinion := self.opinion):
            return card(self.fen, f"{opinion.san}, an opinion", opinion.pv, str(self))
        return card(self.fen, self.san or "No move", self.pv, str(self))


class Judgement(_AboutPosition):
    """The grade of a move, and what was proved of it."""

    _SUMMARY = ("san", "grade", "verdict")
    move = Field[str]("The move that was judged, in UCI notation.")
    san = Field[str]("The move, in SAN.")
    grade = Field[Grade]("How good it is, in the critic's opinion.")
    chances = Field[tuple[float, ...]]("The mover's chance with the best move and with this one.", listed)
    opinion = Field[Opinion]("The critic's best move, which may be this one.", Opinion._of)
    verdict = Field[Literal["wins", "draws", "saves", "fails", "unknown"]]("What was proved of it.")
    claim = Field[Claim | None]("What it achieves, where it wins, draws or saves.", Claim._of)
    refutation = Field[tuple[str, ...]]("Where it fails, the line after it, in UCI notation.", listed)
    better = Field[str | None]("A move proved to do better, in UCI notation.", lambda it: it and it["move"])
    explanation = Field[str]("The verdict and its grounds.")
    statements = Field[tuple[Statement, ...]]("The explanation as data, a sentence each.", Statement._each)

    def __str__(self) -> str:
        return self.explanation

    def _cards(self) -> str:
        title, line = f"{self.san}: {self.grade}", (self.move, *self.refutation)
        return card(self.fen, title, line, self.explanation, advised=False)


class Threat(_AboutPosition):
    """What the opponent would do after a pass, and what meets it."""

    _SUMMARY = ("threat", "defences")
    threat = Field[Solution | None]("The opponent's move, if one was proved.", Solution._of)
    defences = Field[tuple[str, ...]]("The good moves that hold against it, in UCI notation.", listed)
    explanation = Field[str]("The threat, why it works and what meets it.")
    statements = Field[tuple[Statement, ...]]("The explanation as data, a sentence each.", Statement._each)

    def __str__(self) -> str:
        return self.explanation

    def _cards(self) -> str:
        if threat := self.threat:
            return card(threat.fen, f"The threat is {threat.san}", threat.pv, self.explanation)
        return card(self.fen, "No threat found", (), self.explanation)


class Hint(_AboutPosition):
    """A hint, or a sentence that says why there is none."""

    _SUMMARY = ("level", "text")
    status = Field[Literal["solved", "unknown", "game-over"]]("Whether there is a tactic to hint at.")
    level = Field[int]("How much it gives away, from 1 to 4.")
    text = Field[str]("The words.", key="hint")

    def __str__(self) -> str:
        return self.text

    def _cards(self) -> str:
        return card(self.fen, f"Hint {self.level}", (), self.text)


class Tagging(_AboutPosition):
    """The themes of a puzzle."""

    _SUMMARY = ("themes", "rating")
    status = Field[Literal["given", "solved", "unknown"]]("Where the line came from.")
    moves = Field[tuple[str, ...]]("The line that was tagged, in UCI notation.", listed)
    themes = Field[tuple[str, ...]]("In Lichess's names, the main one first.", listed)
    rating = Field[int | None]("An estimate on Lichess's scale, with `rate=True` and a line.")

    def __str__(self) -> str:
        return " ".join(self.themes)

    def _cards(self) -> str:
        return card(self.fen, self.id or "Themes", self.moves, str(self))
