from collections.abc import Sequence
from os import PathLike
from typing import Literal, Self, final

from ._request import Request

__all__ = ["HINT_LEVELS", "VERSION", "Knowledge", "Reader", "Record", "card", "check", "command", "page"]

VERSION: str
HINT_LEVELS: int

@final
class Knowledge:
    def __new__(cls, files: Sequence[tuple[str, bytes]], without: Sequence[str], built_in: bool) -> Self: ...
    def run(
        self, request: Request, subjects: Sequence[tuple[str | Record, str | None]]
    ) -> list[tuple[bool, str]]: ...

@final
class Record:
    """One puzzle, position or game of a file, as `read` gives it. It is parsed when it is used."""

    def __new__(cls, pickled: bytes) -> Self: ...
    @property
    def file(self) -> str:
        """The name of its file."""

    @property
    def line(self) -> int:
        """The line on which it starts, from 1."""

@final
class Reader:
    def __new__(cls, path: str | PathLike[str]) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Record: ...

def card(fen: str, title: str, line: Sequence[str], words: str, *, advised: bool = True) -> str: ...
def check(json: str) -> Literal["mate", "draw", "gain", "save", "nothing"]: ...
def command(arguments: Sequence[str]) -> int: ...
def page(title: str, cards: str) -> str: ...
