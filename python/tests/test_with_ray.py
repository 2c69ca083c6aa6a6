"""`wherefore-ray`, on a local Ray and on a cluster of two nodes. All of it stays on 127.0.0.1."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import zstandard
from support import DATA, LEGALL, PUZZLES, SCHOLAR

import wherefore
from wherefore._ray import command, session

COMMAND = Path(sys.executable).with_name("wherefore-ray")


def rows_of(folder):
    return sorted(
        pq.read_table(folder).to_pylist(),
        key=lambda row: (row["file"], row["line"] or 0, row.get("ply") or 0),
    )


def test_a_local_run_tags_a_folder_and_accounts_for_every_record(tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "a.csv").write_text(PUZZLES.read_text() + "bad,8/8/8/8/8/8/8/8 w - - 0 1,e2e4 e7e5\n")
    (folder / "again.csv.zst").write_bytes(zstandard.compress(PUZZLES.read_bytes()))
    (folder / "cut.csv.zst").write_bytes(zstandard.compress(PUZZLES.read_bytes())[:50])
    (folder / "notes.txt").write_text("not an input")
    arguments = ["tag", folder, "--rate", "--workers=1", "-o", tmp_path / "out"]
    run = subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=False)

    tagged = wherefore.tag_many(wherefore.read(PUZZLES), rate=True)
    assert run.stderr.endswith(f"{len(tagged) + 2} rows, 2 of them errors\n") and run.returncode == 1
    *good, bad, cut = rows_of(tmp_path / "out")
    assert [(Path(row["file"]).name, row["id"], tuple(row["themes"]), row["rating"]) for row in good] == [
        ("a.csv", it.id, it.themes, it.rating) for it in tagged
    ]
    assert (bad["id"], bad["line"]) == ("bad", len(tagged) + 2) and "king is missing" in bad["error"]
    assert "cut short" in cut["error"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tag", "missing.csv", "-o", "out"], "cannot read missing.csv"),
        (["mine", ".", "-o", "out"], "holds no file that ends in .pgn"),
        (["tag", str(PUZZLES), "-o", "."], "is already there"),
        (["explain", str(PUZZLES), "-o", "out", "--rate"], "--rate goes with tag"),
        (["tag", str(PUZZLES), "-o", "out", "--nodes=0"], "nodes must be"),
    ],
)
def test_a_job_that_cannot_run_says_why_and_writes_nothing(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert command.main(arguments) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_explained_rows_hold_the_results():
    from wherefore._ray import rows, source
    from wherefore._request import Request

    [task] = source.Parcels([str(PUZZLES)], 8).get_read_tasks(1)
    worker = rows.Worker(Request("explain", nodes=300))
    found = pa.concat_tables(worker(parcel) for parcel in task()).to_pylist()
    explained = wherefore.explain_many(wherefore.read(PUZZLES), nodes=300)
    assert [
        (row["id"], row["explanation"], row["claim"] and wherefore.Claim(**row["claim"])) for row in found
    ] == [(it.id, it.explanation, it.claim) for it in explained]


@pytest.fixture
def cluster():
    from ray.cluster_utils import Cluster

    with session.no_dashboard_process():
        cluster = Cluster(initialize_head=True, head_node_args={"num_cpus": 1, "include_dashboard": False})
    try:
        cluster.add_node(num_cpus=1)
        assert [node.node_ip_address for node in cluster.list_all_nodes()] == ["127.0.0.1"] * 2
        assert "dashboard" not in cluster.head_node.all_processes
        yield cluster
    finally:
        cluster.shutdown()


def busy_workers(node):
    """The workers of one of our own nodes that are in the middle of a parcel, as their titles show."""
    found = []
    for process in psutil.Process(node.all_processes["raylet"][0].process.pid).children():
        try:
            title = " ".join(process.cmdline()).strip()
        except psutil.NoSuchProcess:
            continue
        if title.startswith("ray::MapWorker") and title.endswith(".submit"):
            found.append(process)
    return found


@pytest.mark.shared
def test_two_nodes_give_the_rows_of_a_single_run_though_a_worker_is_ended(cluster, tmp_path):
    real = (DATA / "games" / "lichess.pgn").read_text().split("[Event ")[1:37]
    games = [
        SCHOLAR,
        *("[Event " + game for game in real),
        "1. e4 e4 *",
        LEGALL,
        SCHOLAR,
        "[Event " + real[0],
    ]
    path = tmp_path / "games.pgn.zst"
    path.write_bytes(zstandard.compress("\n\n".join(games).encode()))

    arguments = ["mine", path, "--address", cluster.address, "-o", tmp_path / "out"]
    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen([COMMAND, *arguments], stdout=log, stderr=log) as job,
    ):
        [second] = cluster.worker_nodes
        ended, head_has_worked = None, False
        while job.poll() is None:
            head_has_worked = head_has_worked or bool(busy_workers(cluster.head_node))
            if ended is None and (busy := busy_workers(second)):
                ended = busy[0]
                ended.send_signal(signal.SIGKILL)
            time.sleep(0.02)
    assert ended and head_has_worked and job.returncode == 1, (tmp_path / "log").read_text()

    records = list(wherefore.read(path))
    expected, found = {}, 0
    for record, puzzles in zip(records, wherefore.mine_many(records), strict=True):
        for result in [puzzles] if isinstance(puzzles, wherefore.Refusal) else puzzles:
            found += 1
            expected.setdefault(result.id, {"file": record.file} | result.to_dict())
    assert 5 < len(expected) < found
    rows = rows_of(tmp_path / "out")
    for row in rows:
        row["claim"] = row["claim"] and {
            key: value for key, value in row["claim"].items() if value is not None
        }
    assert rows == [{column: result.get(column) for column in rows[0]} for result in expected.values()]
