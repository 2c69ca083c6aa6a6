"""Cuts files into parcels of records, so that many workers share one file even if it is compressed."""

from __future__ import annotations

import functools
import pickle
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa
from ray.data import Datasource, ReadTask
from ray.data.block import BlockMetadata

from .._input import read
from .._native import Record

_COLUMNS: dict[str, pa.DataType] = {"file": pa.string(), "records": pa.binary(), "error": pa.string()}
_SCHEMA = pa.schema(_COLUMNS)
# A parcel is a worker's task, and what is done again if the worker is lost. Small ones come first, so that
# even a short file is shared.
_FIRST_PARCEL = 8
_PARCELS_OF_A_SIZE = 8


def _parcels(file: str, most: int) -> Iterator[pa.Table]:
    def parcel(records: list[Record], error: str | None = None) -> pa.Table:
        return pa.Table.from_pylist(
            [{"file": file, "records": pickle.dumps(records), "error": error}], _SCHEMA
        )

    records: list[Record] = []
    size, sent = _FIRST_PARCEL, 0
    try:
        for record in read(file):
            records.append(record)
            if len(records) == size:
                yield parcel(records)
                records, sent = [], sent + 1
                size = min(2 * size, most) if sent % _PARCELS_OF_A_SIZE == 0 else size
    except (OSError, ValueError) as error:
        yield parcel(records, str(error))
    else:
        yield parcel(records)


class Parcels(Datasource):
    """A row for each parcel: its file, its pickled records, and the error that ended the file, if one did."""

    def __init__(self, files: Sequence[str], most_records: int) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._files, self._most_records = files, most_records

    def estimate_inmemory_data_size(self) -> None:
        return None

    def get_read_tasks(self, parallelism: int, *_: Any, **__: Any) -> list[ReadTask]:
        """One for each file, which streams it. Cutting costs far less than the chess."""
        return [
            ReadTask(
                functools.partial(_parcels, file, self._most_records),
                BlockMetadata(num_rows=None, size_bytes=None, input_files=(file,), exec_stats=None),
            )
            for file in self._files
        ]
