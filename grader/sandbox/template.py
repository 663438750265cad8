"""The template process. It has numpy loaded, has never seen a key, and forks each child."""

import contextlib
import gc
import itertools
import os
import signal
import socket
from pathlib import Path
from typing import NoReturn

from grader.sandbox.child import serve, silence
from grader.sandbox.confine import Confinement
from grader.sandbox.imports import allowed_packages, unlist_modules
from grader.sandbox.wire import Channel

STOP = b"-"


def serve_template(control: socket.socket, environment: dict[str, str]) -> NoReturn:
    """One child at a time. When the parent goes, for any reason, so does everything here."""
    child, scratch = 0, None
    try:
        os.setsid()  # Ctrl-C is for the parent, and the terminal is not for the child
        silence()
        os.umask(0o022)
        # Not tempfile: it imports random, which would then seed itself again at every fork.
        chosen = Path(
            os.environ.get("TMPDIR") or "/tmp", f"stepgrade-{os.urandom(8).hex()}"
        ).absolute()
        chosen.mkdir(0o700)
        scratch = chosen
        os.environ.clear()
        os.environ.update(environment, HOME=str(scratch), TMPDIR=str(scratch))
        os.chdir(scratch)
        prepared = {b"": _prepare(b"", scratch)}
        unlist_modules()
        gc.freeze()
        while True:
            request, sockets, _, _ = socket.recv_fds(control, 4096, 1)
            child = _stop(child, scratch)
            if not request:
                break
            if request == STOP:
                continue
            packages = request[1:]
            if packages not in prepared:
                prepared[packages] = _prepare(packages, scratch)
            child = os.fork()
            if not child:
                control.close()
                _become_child(sockets[0], *prepared[packages])
            os.close(sockets[0])
    finally:
        with contextlib.suppress(OSError):
            if scratch:
                _stop(child, scratch)
                scratch.rmdir()
        os._exit(0)


def _prepare(packages: bytes, scratch: Path) -> tuple[frozenset[str], Confinement]:
    modules, paths = allowed_packages(tuple(packages.decode().split()))
    return modules, Confinement(paths, scratch)


def _stop(child: int, scratch: Path) -> int:
    if child:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        for entry in list(os.scandir(scratch)):
            import shutil

            (shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)
    return 0


def _become_child(line: int, modules: frozenset[str], confinement: Confinement) -> NoReturn:
    def write(data: bytes) -> None:
        while data:
            data = data[os.write(line, data) :]

    try:
        # Whatever else was open when `grade` started is not the child's to use.
        kept = sorted({2, line, confinement.ruleset or 2, os.sysconf("SC_OPEN_MAX")})
        for low, high in itertools.pairwise(kept):
            os.closerange(low + 1, high)
        gc.enable()
        serve(Channel(lambda count: os.read(line, count), write), modules, confinement.enter)
    finally:
        os._exit(0)


def serve_fresh(control: str) -> NoReturn:
    serve_template(socket.socket(fileno=int(control)), dict(os.environ))
