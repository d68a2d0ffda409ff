"""Other threads run during a long call, and Ctrl-C ends it."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import nearhit as nh
import numpy as np
import pytest
from helpers import processes_in, wait_until

# Left alone, each call takes minutes or more, since its work is quadratic.
SCRIPT = """
import os, signal, threading, time
import nearhit as nh, numpy as np

n = 200_000
teeth = np.column_stack([np.arange(n) + np.arange(n) % 2 * 1e9, np.arange(n) % 2 * 1e9])
crossing = np.random.default_rng(1).random((n, 4))
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    CALL
except KeyboardInterrupt:
    deadline = time.monotonic() + 60
    while STOPS and time.monotonic() < deadline:
        start = time.process_time()
        time.sleep(0.3)
        if time.process_time() - start < 0.01:
            break
    print("interrupted", time.monotonic() < deadline, nh.groups_within(crossing[:1000], 1).max())
"""


@pytest.mark.parametrize(
    "call, stops",
    [
        ("nh.pairs_within(crossing, max_pairs=10**12)", True),
        ("nh.join(crossing, crossing, max_pairs=10**12)", True),
        ("nh.join_nearest(crossing, crossing)", True),
        ("nh.points_in(teeth, nh.Polyline(teeth))", True),
        ("nh.distance(nh.Polyline(teeth), nh.Polyline(teeth + (0, 3e9)))", False),
    ],
)
def test_ctrl_c_stops_the_library(call, stops):
    script = SCRIPT.replace("CALL", call).replace("STOPS", str(stops))
    run = subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True, timeout=120)
    assert (run.stdout, run.stderr, run.returncode) == ("interrupted True 0\n", "", 0)


@pytest.mark.parametrize(
    "kill, number", [(os.kill, signal.SIGINT), (os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)]
)
def test_a_stopped_check_leaves_no_process(kill, number, tmp_path, scratch):
    script = (
        "import nearhit as nh, subprocess\n"
        "nh.check(lambda a, b: subprocess.run('touch started; sleep 1000', shell=True), 'circle-box', timeout=1000)"
    )
    with subprocess.Popen([sys.executable, "-B", "-c", script], stderr=subprocess.PIPE, start_new_session=True) as run:
        wait_until(Path("started").exists)
        kill(run.pid, number)
        errors = run.communicate(timeout=60)[1]
    wait_until(lambda: processes_in(tmp_path) == [os.getpid()])
    if number == signal.SIGINT:
        assert errors.count(b"Traceback") == 1 and errors.endswith(b"KeyboardInterrupt\n")
        assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("count", [3000, 50_000])
def test_the_gil_is_released(count):
    lines = np.random.default_rng(1).random((count, 4))
    ticks, done = [], threading.Event()

    def tick():
        while not done.is_set():
            ticks.append(None)
            time.sleep(1e-4)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    thread = threading.Thread(target=tick)
    thread.start()
    try:
        before = len(ticks)
        for _ in range(200):
            if len(ticks) == before:
                nh.groups_within(lines)
        assert len(ticks) > before
    finally:
        done.set()
        sys.setswitchinterval(interval)
        thread.join()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_threads_work_after_a_fork():
    lines = np.random.default_rng(1).random((50_000, 2)).repeat(2, 0).reshape(-1, 4)
    labels = nh.groups_within(lines, 0.004)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert (pool.apply_async(nh.groups_within, (lines, 0.004)).get(60) == labels).all()
