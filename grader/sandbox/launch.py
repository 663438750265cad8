"""Starting children: forked from a template on Linux, spawned elsewhere."""

from __future__ import annotations

import contextlib
import os
import socket
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Protocol

from grader.sandbox.wire import Channel

# A confined child with more BLAS threads hangs on a large product, and one starts faster.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_INHERITED = ("OPENBLAS_", "SYSTEMROOT", "LD_LIBRARY_PATH", "TMPDIR")


class Child(Channel):
    """A channel to a running child, with a deadline on the wall clock."""

    deadline = float("inf")
    stop: Callable[[], None]

    def allow(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds

    @property
    def is_late(self) -> bool:
        return time.monotonic() >= self.deadline


class Launcher(Protocol):
    def start(self, packages: list[str]) -> Child: ...

    def close(self) -> None: ...


def _environment() -> dict[str, str]:
    kept = {key: value for key, value in os.environ.items() if key.startswith(_INHERITED)}
    return kept | ONE_THREAD | {"MPLBACKEND": "Agg"}


def _python(module: str, function: str, argument: str) -> list[str]:
    paths = [str(Path(__file__).parents[2]), *(path for path in sys.path if path)]
    code = (
        f"import sys; sys.path[:] = sys.argv[2:]; import {module} as m; m.{function}(sys.argv[1])"
    )
    return [sys.executable, "-I", "-S", "-c", code, argument, *paths[1:], paths[0]]


class Forker:
    def __init__(self, *, from_self: bool) -> None:
        """`from_self` is quicker, and is only for a process that has not yet read a course."""
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._wait: Callable[[], object]
        if from_self:
            from grader.sandbox.template import serve_template

            environment = _environment()
            template = os.fork()
            if not template:
                self._control.close()
                serve_template(theirs, environment)
            self._wait = lambda: os.waitpid(template, 0)
        else:
            import subprocess

            self._wait = subprocess.Popen(
                _python("grader.sandbox.template", "serve_fresh", str(theirs.fileno())),
                env=_environment(),
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            ).wait
        theirs.close()

    def start(self, packages: list[str]) -> Child:
        ours, theirs = socket.socketpair()
        with theirs, contextlib.ExitStack() as on_failure:
            on_failure.enter_context(ours)
            socket.send_fds(self._control, [b"+" + " ".join(packages).encode()], [theirs.fileno()])
            on_failure.pop_all()

        def in_time() -> socket.socket:
            ours.settimeout(max(child.deadline - time.monotonic(), 1e-6))
            if child.is_late:
                raise TimeoutError
            return ours

        def stop() -> None:
            ours.close()
            with contextlib.suppress(OSError):
                self._control.send(b"-")

        child = Child(lambda count: in_time().recv(count), lambda data: in_time().sendall(data))
        child.stop = stop
        return child

    def close(self) -> None:
        self._control.close()
        self._wait()


class Spawner:
    def start(self, packages: list[str]) -> Child:
        import subprocess
        import tempfile
        import threading

        scratch = tempfile.TemporaryDirectory(prefix="stepgrade-", ignore_cleanup_errors=True)
        process = subprocess.Popen(
            _python("grader.sandbox.child", "serve_spawned", " ".join(packages)),
            env=_environment() | dict.fromkeys(("HOME", "TMPDIR", "TEMP"), scratch.name),
            cwd=scratch.name,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        to_child, from_child, stopped = process.stdin, process.stdout, threading.Event()
        assert to_child and from_child

        def write(data: bytes) -> None:
            to_child.write(data)
            to_child.flush()

        def watch() -> None:
            # Windows cannot wait on a pipe with a timeout. Killing the child ends the read.
            while not stopped.wait(0.05) and not child.is_late:
                pass
            process.kill()

        def stop() -> None:
            stopped.set()
            process.kill()
            with contextlib.suppress(OSError), process:
                pass
            scratch.cleanup()

        child = Child(from_child.read, write)
        child.stop = stop
        threading.Thread(target=watch, daemon=True).start()
        return child

    def close(self) -> None:
        """Each child is stopped by whoever started it."""


@contextlib.contextmanager
def launcher(*, from_self: bool = False) -> Iterator[Launcher]:
    forks = sys.platform == "linux" and os.environ.get("STEPGRADE_LAUNCHER") != "spawn"
    with contextlib.closing(Forker(from_self=from_self) if forks else Spawner()) as started:
        yield started
