"""Threads, forks and Ctrl-C."""

import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import FORK, MATE, PUZZLES

import wherefore

# The second thread can send the signal only if the call has let go of the interpreter: with such a switch
# interval nothing takes it away by force.
INTERRUPTED = """
import os, signal, sys, threading, wherefore
signal.signal(signal.SIGINT, signal.default_int_handler)
records = list(wherefore.read(sys.argv[1]))
wherefore.solve(records[0])
sys.setswitchinterval(1e4)
threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    wherefore.solve_many(records * 1000, nodes=10**12, mate_only=True)
except KeyboardInterrupt:
    print("interrupted, and then", wherefore.solve(sys.argv[2]).san)
"""


def test_another_thread_runs_during_a_call_and_ctrl_c_ends_it():
    # The batch would take days. The timeout only keeps a failure from hanging.
    said = subprocess.check_output([sys.executable, "-c", INTERRUPTED, PUZZLES, MATE], text=True, timeout=120)
    assert said == "interrupted, and then Qg6\n"


def test_threads_with_tiny_stacks_get_the_results_of_one():
    records = list(wherefore.read(PUZZLES))
    usual = threading.stack_size(128 << 10)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(lambda record: wherefore.solve(record, nodes=1000), records))
    finally:
        threading.stack_size(usual)
    assert together == wherefore.solve_many(records, nodes=1000, jobs=1)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_solve():
    here = wherefore.solve_many([MATE, FORK])
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(wherefore.solve, [MATE, FORK]) == here
