"""What is asked of the native half, and within what limits."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Literal, TypedDict

from . import _native
from ._input import Subject
from ._patterns import Patterns, built_in

_MOST = 2**63 - 1
_MOST_SECONDS = 1e9


class Options(TypedDict, total=False):
    """The keywords that every call takes. The limits hold for each position."""

    nodes: int | None
    """The most nodes; by default as on the command line. The same limit gives the same result."""
    time: float | None
    """The most seconds. Without `nodes`, it lifts the usual limit on them."""
    mate_only: bool
    """Look for mate and nothing else."""
    verbose: bool
    """Explain every defence, and not only the chief ones."""
    patterns: Patterns | None
    """The patterns to use in place of the built-in ones."""
    engine: str | PathLike[str] | None
    """A UCI engine, such as "stockfish", to stand in for the built-in critic. Each call starts it anew."""
    syzygy: str | PathLike[str] | None
    """A folder of Syzygy tablebases."""


@dataclass(frozen=True)
class Request:
    """One command, with all that it is given but its subjects."""

    command: Literal["solve", "explain", "why", "threat", "hint", "tag", "review", "mine"]
    jobs: int | None = 1
    nodes: int | None = None
    time: float | None = None
    mate_only: bool = False
    verbose: bool = False
    patterns: Patterns | None = None
    engine: str | PathLike[str] | None = None
    syzygy: str | PathLike[str] | None = None
    proof: bool = False
    rate: bool = False
    play: str | None = None
    line: list[str] | None = None
    level: int = 1
    min_gain: int | None = None
    min_moves: int = 1

    def __post_init__(self) -> None:
        ranges = {
            "jobs": 4096,
            "nodes": _MOST,
            "level": _native.HINT_LEVELS,
            "min_gain": 100,
            "min_moves": _MOST,
        }
        for name, most in ranges.items():
            value = getattr(self, name)
            if value is None:
                continue
            if not hasattr(value, "__index__"):
                raise TypeError(f"{name} must be a whole number, not {value!r}")
            if not 1 <= operator.index(value) <= most:
                raise ValueError(f"{name} must be from 1 to {most}, not {value}")
        if self.time is not None and not 0 < self.time <= _MOST_SECONDS:
            raise ValueError(f"time must be a number of seconds, above 0 and finite, not {self.time}")
        if not isinstance(self.patterns, Patterns | None):
            raise TypeError(
                f"patterns must be a wherefore.Patterns(path), not {type(self.patterns).__name__}"
            )

    def run(self, subjects: Sequence[Subject]) -> list[tuple[bool, str]]:
        """For each subject: whether it has a result, and the JSON of that or of its refusal."""
        return (self.patterns or built_in())._knowledge.run(self, subjects)


def checked(options: Options) -> Options:
    """Refuses a keyword that belongs to another call, which would otherwise be passed over in silence."""
    for name in options:
        if name not in Options.__optional_keys__:
            known = ", ".join(sorted(Options.__optional_keys__))
            raise TypeError(f"unexpected keyword argument {name!r}; the options of every call are {known}")
    return options
