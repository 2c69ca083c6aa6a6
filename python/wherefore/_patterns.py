"""Loads pattern files."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable
from pathlib import Path

from ._native import Knowledge

_State = tuple[list[tuple[str, bytes]], list[str], bool]


class Patterns:
    """The built-in patterns and your own, compiled once. Give it to any call as `patterns=`.

    Each path is a pattern file, or a folder of `.pat` files. `without` names groups or rules to switch
    off. A fault in a file is a ValueError that shows its line. A pickle holds the text of the files.
    """

    def __init__(
        self, *paths: str | os.PathLike[str], without: str | Iterable[str] = (), built_in: bool = True
    ) -> None:
        files = [(str(file), file.read_bytes()) for path in paths for file in _pattern_files(Path(path))]
        self.__setstate__((files, [without] if isinstance(without, str) else list(without), built_in))

    def __getstate__(self) -> _State:
        return self._state

    def __setstate__(self, state: _State) -> None:
        self._state: _State = state
        self._knowledge = Knowledge(*state)


def _pattern_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = files_under(path, (".pat",))
    if not files:
        raise ValueError(f"{path} holds no .pat file; name a pattern file, or a folder that has some")
    return files


def files_under(folder: Path, endings: tuple[str, ...]) -> list[Path]:
    """The files with one of the endings, at any depth and in order of name, but for hidden ones."""
    return sorted(
        file
        for file in folder.rglob("*")
        if file.name.lower().endswith(endings)
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )


@functools.cache
def built_in() -> Patterns:
    """The patterns of a call that names none."""
    return Patterns()
