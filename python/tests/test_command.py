"""The wheel alone, in a fresh environment, gives the `wherefore` command."""

import json
import os
import signal
import subprocess
import sys
import urllib.request

import pytest
from support import MATE, ROOT, command_line, untimed

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    wheels = list((ROOT / "target" / "wheels").glob("*.whl"))
    assert len(wheels) == 1, "build one wheel into target/wheels"
    home = tmp_path_factory.mktemp("fresh")
    subprocess.run([sys.executable, "-m", "venv", home], check=True)
    subprocess.run([home / "bin" / "pip", "install", "--quiet", "--no-index", *wheels], check=True)
    # A test run in the background would pass on its deafness to Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return lambda *arguments: subprocess.Popen(
        ["wherefore", *arguments],
        cwd=home,
        env={"PATH": os.fspath(home / "bin")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_solve_gives_the_programs_result(started):
    output, _ = started("solve", MATE, "--format=json").communicate()
    assert [untimed(json.loads(output))] == command_line("solve", MATE)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["solve", "8/8/8/8/8/8/8/8 w - -"], 1, "king is missing"),
        (["solve", b"\xff.epd"], 2, "error"),
        (["slove"], 2, "Usage: wherefore"),
    ],
)
def test_errors_have_the_programs_status(started, arguments, status, words):
    run = started(*arguments)
    _, errors = run.communicate()
    assert (run.returncode, words in errors, "Traceback" in errors) == (status, True, False), errors


def test_serve_gives_the_app_and_the_api_until_ctrl_c(started):
    with started("serve", "--port=0") as server:
        try:
            url = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            assert b"main.js" in DIRECT.open(url).read()
            answer = DIRECT.open(f"{url}api/solve", json.dumps({"fen": MATE}).encode())
            assert json.load(answer)["san"] == "Qg6"
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == -signal.SIGINT
        finally:
            server.kill()
