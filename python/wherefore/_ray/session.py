"""Starts a local Ray that talks to nothing but 127.0.0.1, or joins a cluster."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from unittest import mock

# Ray reads these when it is imported. The first keeps it to the loopback address, on Linux too.
LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}


def no_dashboard_process() -> AbstractContextManager[object]:
    """Keeps a head node from starting the dashboard's process.

    With the dashboard and usage reports off, Ray still starts it, and it asks the metadata addresses of
    three clouds which one it is in. Ray has no setting against that. This is what it does when that process fails.
    """
    return mock.patch("ray._private.services.start_api_server", return_value=(None, None))


@contextmanager
def connected(address: str | None, cpus: int | None) -> Iterator[None]:
    """Ray, for as long as the block runs. Nothing may have imported it yet."""
    if address is None or address.startswith(("127.0.0.1:", "localhost:")):
        os.environ.update(LOOPBACK_ONLY)
    import ray

    if address is None:
        with no_dashboard_process():
            ray.init("local", num_cpus=cpus, include_dashboard=False, logging_level=logging.WARNING)
    else:
        ray.init(address, logging_level=logging.WARNING)
    try:
        yield
    finally:
        ray.shutdown()
