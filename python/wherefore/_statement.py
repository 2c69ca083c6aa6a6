"""An explanation as data: its sentences, and the facts on the board that they rest on."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, Self

Relation = Literal["attacks", "aligned", "undefended", "stands"]
StatementKind = Literal["outcome", "idea", "threat", "line", "defence", "why-not", "advice", "lesson"]


@dataclass(frozen=True)
class Fact:
    """Something that anyone can see on the board, after some moves."""

    after: tuple[str, ...]
    """The moves from the result's position, in UCI notation. A pass is `0000`."""
    relation: Relation
    """`attacks`: the piece on the first square attacks or guards the second.
    `aligned`: it would attack the third, but for the piece on the second.
    `undefended`: nothing guards the piece on the square.
    `stands`: `piece` stands on the square."""
    squares: tuple[str, ...]
    """Their names, such as `e4`."""
    piece: str | None = None
    """Of `stands`: the piece's letter in a FEN."""

    @classmethod
    def _of(cls, fact: dict[str, Any]) -> Self:
        relation: Any = next(key for key in fact if key != "after")
        after, operands = tuple(fact["after"]), fact[relation]
        if relation == "stands":
            piece, square = operands
            return cls(after, relation, (square,), piece)
        return cls(after, relation, (operands,) if isinstance(operands, str) else tuple(operands))


@dataclass(frozen=True)
class Statement:
    """One sentence of an explanation, with the moves and the facts that establish it."""

    kind: StatementKind
    text: str
    proved: bool
    """Whether it rests on a proof or on the board alone. If not, it is an opinion."""
    side: Literal["white", "black"]
    """The side whose moves in `line` it recommends."""
    line: tuple[str, ...]
    """The moves that it speaks of, from the result's position, in UCI notation. A pass is `0000`."""
    facts: tuple[Fact, ...]
    idea: str | None = None
    """The name of the rule whose words it has, such as `fork`."""

    def __str__(self) -> str:
        return self.text

    @classmethod
    def _of(cls, it: dict[str, Any]) -> Self:
        facts = tuple(map(Fact._of, it["facts"]))
        return cls(it["kind"], it["text"], it["proved"], it["side"], tuple(it["line"]), facts, it.get("idea"))

    @classmethod
    def _each(cls, statements: list[dict[str, Any]] | None) -> tuple[Self, ...]:
        return tuple(map(cls._of, statements or ()))
