"""What a fork of the caller does: it answers the kit's cases with the function, until it is killed."""

import faulthandler
import gc
import os
import resource
import signal
import sys
import traceback
from collections.abc import Callable, Sequence

from ._protocol import Query, answer_line, arguments_of
from ._scenes import scene_answer

Answerer = Callable[[bytes], str]
"""From a case's line to its answer's."""


def one_by_one(function: Callable[..., object], query: Query) -> Answerer:
    if query.scene:
        return lambda request: scene_answer(function, query, request)
    return lambda request: answer_line(query, function(*arguments_of(query, request)))


def _leave_the_caller(log: int) -> None:
    """Drops what ties this process to the caller's terminal, test runner or notebook."""
    # The caller's garbage may own files, which are not this process's to flush or to remove.
    gc.freeze()
    signal.set_wakeup_fd(-1)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGCHLD):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    faulthandler.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(log, 1)
    os.dup2(log, 2)
    sys.stdin = open(0, closefd=False)
    sys.stdout = sys.stderr = open(2, "w", buffering=1, encoding="utf-8", errors="replace", closefd=False)


def _error_line(error: BaseException) -> str:
    try:
        message = str(error)[:400]
    except Exception:
        message = ""
    what = f"{type(error).__name__}: {message}" if message else type(error).__name__
    frames = [
        f" ({os.path.basename(frame.f_code.co_filename)}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__package__") != __package__
    ]
    return " ".join(f"error raised {what}{''.join(frames[-1:])}".split())


def serve(answer: Answerer, streams: Sequence[int], group: int) -> None:
    """`streams` are the kit's input, output and log. It ends a copy by killing that process group."""
    os.setpgid(0, group)
    requests, answers, log = streams
    for stream in streams:
        os.set_inheritable(stream, False)
    # Held, so that dropping the caller's streams closes nothing.
    callers_streams = sys.stdin, sys.stdout, sys.stderr  # noqa: F841
    _leave_the_caller(log)
    os.write(answers, b"ready\n")
    for request in open(requests, "rb"):
        try:
            line = answer(request)
        except BaseException as error:
            line = _error_line(error)
        # One write an answer, so that a death or a hang is blamed on its own case.
        os.write(answers, line.encode(errors="replace") + b"\n")
