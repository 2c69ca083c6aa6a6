"""The Ray Data pipeline: cut, work, drop duplicates, write. Ray schedules it, and does again what is lost."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import pyarrow.parquet as pq
import ray
from ray.data import ActorPoolStrategy, DataContext
from ray.data.context import ShuffleStrategy

from .._request import Request
from .rows import Worker, first_of_each, schema
from .source import Parcels

# The most records in a parcel: about ten seconds of work.
_PARCEL_RECORDS = {"tag": 8192, "explain": 128, "mine": 128}
# Ray gathers what is read from a file into large blocks. It cuts each into so many pieces, or one a parcel.
_PIECES = 1024
_CPUS_TO_A_READER = 16
_BLOCK_BYTES = 128 << 20


def write(request: Request, files: Sequence[str], folder: Path, workers: int | None) -> tuple[int, int]:
    """Writes the rows of the files into the folder. Gives their number, and that of the errors among them."""
    cpus = int(ray.cluster_resources().get("CPU", 1))
    # This shuffle is made of plain tasks, which need no CPUs set aside and are run again when they are lost.
    DataContext.get_current().shuffle_strategy = ShuffleStrategy.SORT_SHUFFLE_PULL_BASED
    # Reading reserves no CPU, since the workers hold them all.
    parcels = ray.data.read_datasource(
        Parcels(files, _PARCEL_RECORDS[request.command]),
        num_cpus=0,
        concurrency=1 + cpus // _CPUS_TO_A_READER,
        override_num_blocks=len(files) * _PIECES,
    )
    found = parcels.map_batches(
        Worker,
        fn_constructor_args=(request,),
        batch_size=1,
        batch_format="pyarrow",
        compute=ActorPoolStrategy(size=workers or cpus),
        num_cpus=1,
    ).materialize()
    if found.count():
        # A shuffle's cost grows with the square of its blocks, and until now each parcel has been one.
        buckets = found.repartition(1 + found.size_bytes() // _BLOCK_BYTES).groupby("bucket")
        buckets.map_groups(first_of_each, batch_format="pyarrow").write_parquet(str(folder))
    else:
        pq.write_table(schema(request.command).empty_table(), folder / "empty.parquet")
    rows = errors = 0
    for part in folder.glob("*.parquet"):
        column = pq.read_table(part, columns=["error"])["error"]
        rows, errors = rows + len(column), errors + len(column) - column.null_count
    return rows, errors
