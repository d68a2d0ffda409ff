"""Runs the nearhit program on functions of this process.

The kit starts, times and kills each copy of a function as it does any `--exec` program. That program is
_relay.py, which asks this process for a fork. A fork needs no pickling, so any callable will do, and whatever
the function does there leaves this process whole.
"""

import contextlib
import os
import select
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import traceback
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, NamedTuple

from . import _worker
from ._program import PROGRAM
from ._worker import Answerer

_RELAY = Path(__file__).with_name("_relay.py")
_TICK_MS = 10


class Finished(NamedTuple):
    status: int
    output: str
    errors: str


class _Forks:
    """The live copies of the functions, each with the socket to its relay."""

    def __init__(self, requests: socket.socket, functions: Sequence[Answerer]) -> None:
        self.requests = requests
        self.functions = functions
        self.relays: dict[int, socket.socket] = {}

    def attend(self) -> None:
        """Waits a moment for a request, or for a relay or a fork to end."""
        poll = select.poll()
        for channel in (self.requests, *self.relays.values()):
            poll.register(channel, select.POLLIN)
        ready = {descriptor for descriptor, _ in poll.poll(_TICK_MS)}
        for pid, relay in list(self.relays.items()):
            if relay.fileno() in ready:
                self.end(pid)
                continue
            ended, status = os.waitpid(pid, os.WNOHANG)
            if ended:
                code = os.waitstatus_to_exitcode(status)
                with self.relays.pop(pid), contextlib.suppress(OSError):
                    relay.send(b"%d" % (code if code >= 0 else 128 - code), socket.MSG_NOSIGNAL)
        if self.requests.fileno() in ready:
            self.start()

    def start(self) -> None:
        request, descriptors, _, _ = socket.recv_fds(self.requests, 64, 4)
        *streams, relay = descriptors
        which, group = map(int, request.split())
        caller = os.getpid()
        # Until the fork has left the caller's process group, a Ctrl-C would raise in it too.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            # Python warns of any fork beside other threads, and NumPy alone starts some.
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", DeprecationWarning)
                pid = os.fork()
            if pid == 0:
                os.close(relay)
                for channel in (self.requests, *self.relays.values()):
                    channel.close()
                _worker.serve(self.functions[which], streams, group)
                os._exit(0)
            self.relays[pid] = socket.socket(fileno=relay)
        except BaseException:
            if os.getpid() != caller:
                os.write(streams[2], traceback.format_exc().encode())
            raise
        finally:
            # A fork must never return into the caller's code.
            if os.getpid() != caller:
                os._exit(1)
            for stream in streams:
                os.close(stream)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def end(self, pid: int) -> None:
        with self.relays.pop(pid), contextlib.suppress(ProcessLookupError, ChildProcessError):
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _stop(kit: "subprocess.Popen[bytes]") -> None:
    """Asked first, since the kit then waits for its own children."""
    try:
        kit.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            kit.wait(3)
    finally:
        kit.kill()
        kit.wait()


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace")


def _finish(arguments: Sequence[str], functions: Mapping[str, Answerer]) -> Finished:
    if signal.getsignal(signal.SIGCHLD) == signal.SIG_IGN:
        raise RuntimeError("SIGCHLD is ignored, so the verdict could not be read. Set it to SIG_DFL first")
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with ours, theirs, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        relay = shlex.join(["exec", sys.executable, "-I", "-S", str(_RELAY), str(theirs.fileno())])
        commands = [f"{flag}={relay} {which}" for which, flag in enumerate(functions)]
        forks = _Forks(ours, list(functions.values()))
        kit = subprocess.Popen(
            [str(PROGRAM), *arguments, *commands],
            stdin=subprocess.DEVNULL, stdout=output, stderr=errors, pass_fds=[theirs.fileno()],
        )
        try:
            while kit.poll() is None:
                forks.attend()
        finally:
            try:
                _stop(kit)
            finally:
                for pid in list(forks.relays):
                    forks.end(pid)
        return Finished(kit.returncode, _text_of(output), _text_of(errors))


def run(arguments: Sequence[str], functions: Mapping[str, Answerer]) -> tuple[bool, str]:
    """Whether it passed, and the kit's text. `functions` has one for each flag that takes a command, such as --exec."""
    status, output, errors = _finish(arguments, functions)
    complaint = errors.strip().removeprefix("nearhit: ")
    if status == 128 + signal.SIGINT:
        raise KeyboardInterrupt
    if status == 2:
        raise ValueError(complaint)
    if status not in (0, 1):
        raise RuntimeError(f"the nearhit program ended with status {status}: {complaint}")
    return status == 0, output.strip()
