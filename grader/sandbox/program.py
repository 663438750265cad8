"""A student's code, as the parent sees it. A child that dies is replaced for the next call."""

import math
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from msgspec import structs

from grader.sandbox.launch import Child, Launcher
from grader.sandbox.wire import (
    HANDLE,
    BrokenError,
    CallBack,
    Confined,
    Failure,
    Handle,
    Limits,
    Load,
    Loaded,
    Outcome,
    Ran,
    Reply,
    Run,
    Starting,
    decoder,
)  # fmt: skip

START_SECONDS = 60
MAX_RELOADS = 3
Callbacks = Mapping[str, Callable[..., Any]]


class SandboxError(Exception):
    """A child could not be started. This is never the student's fault."""


def _handle(code: int, content: Any) -> Handle:
    number, description = content
    if code != HANDLE or not isinstance(number, int):
        raise ValueError("not a handle")
    return Handle(number, str(description)[:60])


decode_from_child = decoder(Confined | Starting | Loaded | Ran | CallBack, _handle)


def wall_seconds(limits: Limits) -> float:
    """Generous, so that a busy machine does not fail code that is within its CPU time."""
    return 3 * limits.seconds + 2


class Callee(Protocol):
    @property
    def loaded(self) -> Loaded: ...

    def run(self, job: Run, callbacks: Callbacks | None = None) -> list[Outcome]: ...

    def stop(self) -> None:
        """The next run starts from freshly loaded code."""


class Program:
    def __init__(self, launcher: Launcher, job: Load, packages: list[str]) -> None:
        self._launcher, self._job, self._packages = launcher, job, packages
        self._child: Child | None = None
        self._begun: Child | None = None
        self._loaded: Loaded | None = None
        self._fatal: list[tuple[Failure, list[str]]] = []
        self.level = ""

    @property
    def loaded(self) -> Loaded:
        return self._loaded or self._load()

    def stop(self) -> None:
        if self._child:
            self._child.stop()
        self._child = self._begun = None

    def begin(self) -> None:
        """Let the code load while the parent does other work. A failure shows on first use."""
        try:
            self._begun = self._launch()
        except (OSError, BrokenError):
            self.stop()

    def _launch(self) -> Child:
        self._child = child = self._launcher.start(self._packages)
        child.allow(START_SECONDS)
        child.send(self._job)
        child.allow(math.inf)
        return child

    def _load(self) -> Loaded:
        """If a top-level statement kills the child, load again without it."""
        while True:
            child, running = self._start(), None
            child.allow(2 * wall_seconds(self._job.limits))
            try:
                while isinstance(message := child.receive(decode_from_child), Starting):
                    running = message
                if not isinstance(message, Loaded):
                    raise BrokenError
            except BrokenError:
                frames = [(running.where, "")] if running else []
                self._fatal.append((self._lose(child, frames), []))
                if running and len(self._job.skip) < MAX_RELOADS:
                    self._job.skip.append(running.statement)
                    continue
                message = Loaded([(self._fatal.pop()[0], ["*"])], {}, [])
            child.allow(math.inf)
            message.failures += self._fatal
            self._loaded = message
            return message

    def _start(self) -> Child:
        try:
            child, self._begun = self._begun or self._launch(), None
            child.allow(START_SECONDS)
            confined = child.receive(decode_from_child)
        except (OSError, BrokenError) as error:
            self.stop()
            raise SandboxError(f"the process for the code did not start. {error}") from error
        if confined.error:
            self.stop()
            raise SandboxError(f"the process for the code was not set up: {confined.error}")
        self.level = confined.level
        return child

    def _lose(self, child: Child, frames: list[tuple[str, str]]) -> Failure:
        failure = Failure("time" if child.is_late else "crash", "", frames)
        self.stop()
        return failure

    def run(self, job: Run, callbacks: Callbacks | None = None) -> list[Outcome]:
        """An outcome for each call, up to the first that ran out of time or memory."""
        if job.limits.megabytes != self._job.limits.megabytes:
            self.stop()  # a limit on memory cannot be raised once it is set
            self._job.limits = structs.replace(self._job.limits, megabytes=job.limits.megabytes)
        if self._begun or not self._child:
            self._load()
        child = self._child
        if not child:
            return [Outcome(failure=Failure("crash", ""))]
        child.allow(wall_seconds(job.limits))
        try:
            child.send(job)
            while isinstance(message := child.receive(decode_from_child), CallBack):
                child.send(answer(message, callbacks or {}))
            if not isinstance(message, Ran) or not message.outcomes:
                raise BrokenError
        except BrokenError:
            return [Outcome(failure=self._lose(child, []))]
        child.allow(math.inf)  # the time until the next call is not the student's
        return message.outcomes


def answer(request: CallBack, callbacks: Callbacks) -> Reply:
    try:
        return Reply(callbacks[request.function](*request.arguments, **request.keywords))
    except Exception:  # the student chose the arguments, so the student gets the error
        return Reply(None, "the function that you were given cannot take these arguments")
