"""Turns records into the rows of the output."""

from __future__ import annotations

import json
import pickle
import zlib
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from .._native import Record
from .._request import Request

_WORDS = pa.list_(pa.string())
_CLAIM = pa.struct(
    [("kind", pa.string()), ("moves", pa.int32()), ("gain", pa.int32()), ("horizon", pa.int32())]
)
_TYPES: dict[str, pa.DataType] = {
    "line": pa.int64(),
    "ply": pa.int32(),
    "rating": pa.int32(),
    "claim": _CLAIM,
    "moves": _WORDS,
    "pv": _WORDS,
    "themes": _WORDS,
    "warnings": _WORDS,
    "bucket": pa.int32(),
}
_SOLUTION = ["move", "san", "claim", "pv", "themes", "explanation"]
_COLUMNS = {
    "tag": ["status", "moves", "themes", "rating", "warnings"],
    "explain": ["status", *_SOLUTION, "warnings"],
    "mine": ["ply", "last_move", *_SOLUTION, "rating", "white", "black", "url"],
}
# Duplicates share a bucket, and each bucket must fit in one worker's memory.
_BUCKETS = 1024


def schema(command: str, *extra: str) -> pa.Schema:
    """The columns of a command's output, and then any others. They are named as in its JSON."""
    names = ["file", "line", "id", "fen", *_COLUMNS[command], "error", *extra]
    return pa.schema([(name, _TYPES.get(name, pa.string())) for name in names])


class Worker:
    """Gives the rows of each parcel. Ray makes it once in each worker, and it keeps its reasoner."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._schema = schema(request.command, "key", "bucket")

    def __call__(self, parcels: pa.Table) -> pa.Table:
        rows = [row for parcel in parcels.to_pylist() for row in self._rows(parcel)]
        for row in rows:
            row["key"] = json.dumps(self._identity(row))
            row["bucket"] = zlib.crc32(row["key"].encode()) % _BUCKETS
        return pa.Table.from_pylist(rows, self._schema)

    def _rows(self, parcel: dict[str, Any]) -> Iterator[dict[str, Any]]:
        records: list[Record] = pickle.loads(parcel["records"])
        answers = self._request.run([(record, None) for record in records])
        for record, (_, text) in zip(records, answers, strict=True):
            more = json.loads(text)
            result = more.pop("result")
            for fields in result if isinstance(result, list) else [result]:
                yield {"file": record.file, "line": record.line} | more | fields
        if parcel["error"]:
            yield {"file": parcel["file"], "status": "error", "error": parcel["error"]}

    def _identity(self, row: dict[str, Any]) -> list[Any]:
        """What two rows have in common if one is a duplicate."""
        if row.get("error"):
            return [row["file"], row.get("line"), row["error"]]
        if self._request.command == "mine":
            return [row["id"]]
        return [row["id"], row["fen"], row["moves"]]


def first_of_each(bucket: pa.Table) -> pa.Table:
    """Keeps the duplicate that comes first by file and line, whichever worker was first to find it."""
    places = [name for name in ("file", "line", "ply") if name in bucket.column_names]
    ordered = bucket.sort_by([(name, "ascending") for name in places])
    firsts: dict[object, int] = {}
    for index, key in enumerate(ordered["key"].to_pylist()):
        firsts.setdefault(key, index)
    return ordered.take(list(firsts.values())).drop_columns(["key", "bucket"])
