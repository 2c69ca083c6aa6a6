"""Starts a local Ray that talks to nothing but 127.0.0.1, or joins a cluster."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from unittest import mock

# Ray reads these when it is imported. The first keeps it to the loopback address, on Linux too.
LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
# `no_dashboard_process` reaches into Ray, so it is trusted only where it was tested. pyproject.toml pins the same.
TESTED_RAY = "2.61.0"


def no_dashboard_process() -> AbstractContextManager[object]:
    """Keeps a head node from starting the dashboard's process.

    With the dashboard and usage reports off, Ray still starts it, and it asks the metadata addresses of
    three clouds which one it is in. Ray has no setting against that. This is what it does when that process fails.
    """
    return mock.patch("ray._private.services.start_api_server", return_value=(None, None))


@contextmanager
def connected(address: str | None, cpus: int | None) -> Iterator[None]:
    """Ray, for as long as the block runs. Nothing may have imported it yet."""
    # Ray takes RAY_ADDRESS in place of "auto", and starts a head node for "local" from either.
    if address == "auto":
        address = os.environ.get("RAY_ADDRESS") or address
    is_own = address in (None, "local")
    if is_own or str(address).startswith(("127.0.0.1:", "localhost:")):
        os.environ.update(LOOPBACK_ONLY)
    import ray

    if not is_own:
        ray.init(address, logging_level=logging.WARNING)
    elif ray.__version__ == TESTED_RAY:
        with no_dashboard_process():
            ray.init("local", num_cpus=cpus, include_dashboard=False, logging_level=logging.WARNING)
    else:
        raise ValueError(
            f"only Ray {TESTED_RAY} is known to stay on 127.0.0.1, and this is {ray.__version__}; "
            f"install ray[data]=={TESTED_RAY}, or give the --address of a cluster"
        )
    try:
        yield
    finally:
        ray.shutdown()
