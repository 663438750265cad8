"""The child process: take the code, confine itself, then answer calls until it is killed."""

import os
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from grader.sandbox.imports import allowed_packages, restrict_imports, unlist_modules
from grader.sandbox.limits import Printed, limit_resources
from grader.sandbox.loader import Sources, load
from grader.sandbox.runner import Runner, seed_randomness
from grader.sandbox.wire import CallBack, Channel, Confined, Load, Reply, Run, decoder

_decode_load = msgspec.msgpack.Decoder(Load).decode
# msgspec reads a type's fields once, and it is cheaper here than in every child.
msgspec.msgpack.Decoder(Run | Reply)


def serve(channel: Channel, modules: frozenset[str], confine: Callable[[], str]) -> None:
    """The working folder is an empty scratch folder. `modules` are the importable packages."""
    job = channel.receive(_decode_load)
    try:
        for path, data in job.files.items():
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_bytes(data)
        limit_resources(job.limits.megabytes)
        channel.send(Confined(confine()))
    except OSError as error:
        channel.send(Confined("", str(error)))
        return
    sys.stdout = sys.stderr = printed = Printed()
    sys.stdin, sys.argv = _NoInput(), [job.module]
    sys.dont_write_bytecode = True
    sys.setrecursionlimit(1000)
    warnings.simplefilter("ignore")
    restrict_imports(modules, job.files)
    sources = Sources(job.cells, job.files)
    seed_randomness(sources)
    space, report = load(job, sources, channel.send)
    channel.send(report)

    def call_back(request: CallBack) -> Any:
        channel.send(request)
        reply = channel.receive(decode)
        if reply.error:
            raise ValueError(reply.error)
        return reply.value

    runner = Runner(space, sources, printed, call_back)
    decode = decoder(Run | Reply, runner.resolve)
    while True:
        channel.send(runner.run(channel.receive(decode)))


class _NoInput(Printed):
    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        raise EOFError("input() has nobody to ask while your code is being checked")


def silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.close(nowhere)


def serve_spawned(packages: str) -> None:
    """Without a template, the channel is standard input and output."""
    reading, writing = os.fdopen(os.dup(0), "rb", 0), os.fdopen(os.dup(1), "wb")
    silence()

    def write(data: bytes) -> None:
        writing.write(data)
        writing.flush()

    modules, paths = allowed_packages(tuple(packages.split()))
    confine: Callable[[], str] = lambda: "limits"  # noqa: E731
    if sys.platform == "linux":
        from grader.sandbox.confine import Confinement

        confine = Confinement(paths, Path.cwd()).enter
    unlist_modules()
    try:
        serve(Channel(reading.read, write), modules, confine)
    finally:
        os._exit(0)
