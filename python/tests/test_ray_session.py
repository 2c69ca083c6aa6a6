"""How `wherefore-ray` would start Ray. No node is started here: `ray.init` is replaced."""

import os
import tomllib
from pathlib import Path
from unittest import mock

import pytest
import ray
from ray._private import services

from wherefore._ray import session


@pytest.fixture
def starts(monkeypatch):
    """For each call of `ray.init`: its address, and whether each of the two safeguards was in place."""
    calls = []

    def init(address, **_):
        is_loopback = session.LOOPBACK_ONLY.items() <= os.environ.items()
        calls.append((address, is_loopback, isinstance(services.start_api_server, mock.Mock)))

    monkeypatch.setattr(ray, "init", init)
    monkeypatch.setattr(ray, "shutdown", lambda: None)
    with mock.patch.dict(os.environ):
        for name in [*session.LOOPBACK_ONLY, "RAY_ADDRESS"]:
            os.environ.pop(name, None)
        yield calls


@pytest.mark.parametrize(
    ("address", "from_environment", "expected"),
    [
        (None, "", ("local", True, True)),
        ("local", "", ("local", True, True)),
        ("auto", "local", ("local", True, True)),
        ("auto", "127.0.0.1:6379", ("127.0.0.1:6379", True, False)),
        ("auto", "", ("auto", False, False)),
    ],
)
def test_every_way_to_a_head_node_has_the_safeguards(address, from_environment, expected, starts):
    os.environ["RAY_ADDRESS"] = from_environment
    with session.connected(address, None):
        assert starts == [expected]


def test_an_untested_ray_starts_no_head_node_but_may_join_a_cluster(starts, monkeypatch):
    monkeypatch.setattr(ray, "__version__", "2.99.0")
    with pytest.raises(ValueError, match=r"this is 2\.99\.0"), session.connected(None, None):
        pass
    with session.connected("auto", None):
        assert [address for address, *_ in starts] == ["auto"]


def test_the_extra_installs_the_tested_ray():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    assert project["project"]["optional-dependencies"]["ray"] == [f"ray[data]=={session.TESTED_RAY}"]
