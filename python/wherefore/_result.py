"""What all results share. Each is a typed view of the command line's JSON, parsed when it is first read."""

from __future__ import annotations

import html
import json
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Generic, Literal, Self, TypeVar, overload

from . import _native
from ._statement import Statement

T = TypeVar("T")


class Field(Generic[T]):
    """A read-only attribute, taken from the JSON field of its name or of `key`."""

    def __init__(self, doc: str, convert: Callable[[Any], Any] = lambda value: value, key: str = "") -> None:
        self.__doc__, self._convert, self._key = doc, convert, key

    def __set_name__(self, owner: type, name: str) -> None:
        self._key = self._key or name

    @overload
    def __get__(self, result: None, owner: type) -> Self: ...
    @overload
    def __get__(self, result: Result, owner: type) -> T: ...
    def __get__(self, result: Result | None, owner: type) -> Self | T:
        if result is None:
            return self
        value: T = self._convert(result._fields.get(self._key))
        return value

    def __set__(self, result: Result, value: T) -> None:
        raise AttributeError("a result cannot be changed; to_dict() gives a copy that can")


def listed(values: list[T] | None) -> tuple[T, ...]:
    """A JSON list that may be absent."""
    return tuple(values or ())


@dataclass(frozen=True)
class Claim:
    """What a move achieves against every legal defence."""

    kind: Literal["mate", "material", "draw", "save", "tablebase"]
    moves: int | None = None
    """Of a mate: the most moves that it takes."""
    gain: int | None = None
    """Of material or a save: the least that the balance changes by, in pawns."""
    horizon: int | None = None
    """For how many plies after that the opponent's forcing plans were refuted."""

    @classmethod
    def _of(cls, claim: dict[str, Any] | None) -> Self | None:
        return cls(**{it.name: claim[it.name] for it in fields(cls) if it.name in claim}) if claim else None


@dataclass(frozen=True)
class Opinion:
    """What the critic thinks best. None of it is proved."""

    move: str
    """In UCI notation."""
    san: str
    pv: tuple[str, ...]
    """The line that it expects, in UCI notation."""
    chance: float
    """The winning chance of the side to move, from -1 to 1."""

    @classmethod
    def _of(cls, it: dict[str, Any] | None) -> Self | None:
        return cls(it["move"], it["san"], tuple(it["pv"]), it["chance"]) if it else None


Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]


class Result:
    """Any result. It cannot be changed, can be pickled, and draws itself in a notebook."""

    _SUMMARY: tuple[str, ...] = ()

    def __init__(self, envelope: str) -> None:
        self._envelope = envelope

    @classmethod
    def _of(cls, result: dict[str, Any] | None) -> Self | None:
        return None if result is None else cls(json.dumps({"result": result}))

    @classmethod
    def _each(cls, results: list[dict[str, Any]]) -> tuple[Self, ...]:
        return tuple(cls(json.dumps({"result": result})) for result in results)

    @cached_property
    def _fields(self) -> dict[str, Any]:
        envelope: dict[str, Any] = json.loads(self._envelope)
        result: dict[str, Any] = envelope.pop("result")
        return envelope | result

    def to_dict(self) -> dict[str, Any]:
        """A new dict in the shape of the command line's JSON."""
        result: dict[str, Any] = json.loads(self._envelope)["result"]
        return result

    def html(self) -> str:
        """A self-contained page, with a board to step through."""
        return _native.page("wherefore", self._cards())

    def _cards(self) -> str:
        return f"<p>{html.escape(str(self))}</p>"

    def _repr_html_(self) -> str:
        # In a frame, the page's style and keys cannot reach the notebook's.
        style = "width: 100%; height: 740px; border: 0"
        return f'<iframe title="wherefore" sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(self.html())}"></iframe>'

    def __repr__(self) -> str:
        summary = " ".join(f"{name}={getattr(self, name)!r}" for name in self._SUMMARY)
        return f"<{type(self).__name__} {summary}>"

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._envelope,)

    def _identity(self) -> str:
        return json.dumps(
            {key: value for key, value in self._fields.items() if key != "micros"}, sort_keys=True
        )

    def __eq__(self, other: object) -> bool:
        """Results are equal if they differ only in the time that they took."""
        return (
            isinstance(other, Result) and type(other) is type(self) and self._identity() == other._identity()
        )

    def __hash__(self) -> int:
        return hash(self._identity())


class Refusal(Result):
    """In a batch, it stands in the place of a record that has no result."""

    _SUMMARY = ("id", "line", "error")
    id = Field[str | None]("The record's name, if that much could be read.")
    line = Field[int]("Its line in its file.")
    error = Field[str]("What is wrong, and what to do.")

    def __str__(self) -> str:
        place = self._fields.get("place")
        return f"{place}: {self.error}" if place else self.error


class Solution(Result):
    """A proved move."""

    _SUMMARY: tuple[str, ...] = ("san", "claim")
    fen = Field[str]("The position in which it is played.")
    move = Field[str]("The move, in UCI notation.")
    san = Field[str]("The move, in SAN.")
    claim = Field[Claim | None]("What it achieves.", Claim._of)
    pv = Field[tuple[str, ...]]("The main line, in UCI notation.", listed)
    themes = Field[tuple[str, ...]]("In Lichess's names, the main one first.", listed)
    explanation = Field[str]("Why it works, in a chess player's English.")
    statements = Field[tuple[Statement, ...]]("The explanation as data, a sentence each.", Statement._each)

    def __str__(self) -> str:
        return self.explanation

    def _cards(self) -> str:
        return _native.card(self.fen, self.san, self.pv, self.explanation)
