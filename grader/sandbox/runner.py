"""Calling a student's functions, and turning what they return into plain values."""

import numbers
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from grader.packing import is_numeric
from grader.sandbox.limits import OutOfTime, Printed, timed
from grader.sandbox.loader import Sources
from grader.sandbox.wire import (
    CALLBACK,
    HANDLE,
    MAX_MESSAGE,
    MAX_NESTING,
    TUPLE,
    CallBack,
    Failure,
    Outcome,
    Ran,
    Run,
    decoder,
    tagged,
)  # fmt: skip

TOO_LARGE = Failure("size", "")
_CHANGEABLE = (np.ndarray, list, dict)


class Runner:
    def __init__(
        self,
        space: dict[str, Any],
        sources: Sources,
        printed: Printed,
        call_back: Callable[[CallBack], Any],
    ) -> None:
        self.space, self.sources, self.printed = space, sources, printed
        self._call_back = call_back
        self._kept: list[Any] = []
        self._room = 0
        self.decode_arguments = decoder(Any, self.resolve)

    def resolve(self, code: int, content: Any) -> Any:
        return partial(self._ask, content) if code == CALLBACK else self._kept[content[0]]

    def _ask(self, function: str, /, *arguments: Any, **keywords: Any) -> Any:
        room, self._room = self._room, MAX_MESSAGE // 2
        request = CallBack(
            function, self._plain(list(arguments), True), self._plain(keywords, True)
        )
        self._room = room
        return self._call_back(request)

    def run(self, job: Run) -> Ran:
        outcomes: list[Outcome] = []
        self._room = MAX_MESSAGE // 2
        own = {name: self.space[name] for name in job.borrowed}
        self.space.update({name: partial(self._ask, name) for name in job.borrowed})
        if not job.keep:
            seed_randomness(self.sources)
        try:
            with timed(job.limits.seconds), np.errstate(all="ignore"):
                for arguments in self.decode_arguments(job.calls):
                    outcomes.append(self._call(job, arguments))
                    failure = outcomes[-1].failure
                    if failure and failure.kind in ("time", "memory", "size", "KeyboardInterrupt"):
                        break
        except OutOfTime as error:
            outcomes.append(Outcome(failure=self.sources.failure(error)))
        self.space.update(own)
        return Ran(outcomes)

    def _call(self, job: Run, arguments: list[Any] | None) -> Outcome:
        """Without arguments, read the attribute instead of calling it."""
        watched = {
            at: self._snapshot(each)
            for at, each in enumerate(arguments or ())
            if isinstance(each, _CHANGEABLE)
        }
        self.printed.take()
        try:
            target = (
                self.space[job.target] if isinstance(job.target, str) else self._kept[job.target]
            )
            target = getattr(target, job.attribute) if job.attribute else target
            value = target if arguments is None else target(*arguments, **job.keywords)
            outcome = Outcome(self._plain(value, job.keep))
            for at, before in watched.items():
                if arguments and self._snapshot(arguments[at]) != before:
                    outcome.changed[at] = self._plain(arguments[at], True)
        except BaseException as error:
            outcome = Outcome(failure=TOO_LARGE if self._room < 0 else self.sources.failure(error))
        outcome.printed = self.printed.take().encode(errors="replace").decode()
        return outcome

    def _snapshot(self, value: Any) -> object:
        if isinstance(value, np.ndarray):
            return value.shape, value.tobytes()
        if isinstance(value, dict):
            return {key: self._snapshot(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self._snapshot(each) for each in value]
        return value if isinstance(value, numbers.Number | str) else id(value)

    def _plain(self, value: Any, keep: bool, depth: int = 0) -> Any:
        self._room -= value.nbytes + 40 if isinstance(value, np.ndarray) else 10
        if self._room < 0:
            raise OverflowError
        if isinstance(value, np.ndarray | np.generic) and value.dtype.char in "gG":
            value = value.astype(complex if value.dtype.kind == "c" else float)
        if isinstance(value, np.ndarray) and is_numeric(value):
            return np.array(value)  # a copy: the student may reuse the array in the next call
        if isinstance(value, np.generic) and is_numeric(value):
            return np.array(value) if isinstance(value, np.complexfloating) else value.item()
        if value is None or type(value) in (bool, float):
            return value
        if type(value) is int:
            return value if abs(value) < 2**63 else float(value)
        if type(value) is str and len(value) < 1000:
            return value.encode(errors="replace").decode()
        if depth < MAX_NESTING - 2 and not (keep and type(value) not in (list, tuple, dict)):
            inner = partial(self._plain, keep=keep, depth=depth + 1)
            if isinstance(value, Mapping) and all(type(key) in (str, int) for key in value):
                return {key: inner(each) for key, each in value.items()}
            if isinstance(value, Sequence | Iterator) and not isinstance(value, str | bytes):
                items = list(map(inner, value))
                return tagged(TUPLE, items) if keep and type(value) is tuple else items
            if hasattr(value, "tolist") and not isinstance(value, type):
                return inner(value.tolist())
            if isinstance(value, numbers.Number):
                return np.array(value) if isinstance(value, complex) else float(value)  # type: ignore[arg-type]
        self._kept.append(value)
        return tagged(HANDLE, (len(self._kept) - 1, type(value).__name__[:60]))


def seed_randomness(sources: Sources) -> None:
    """The same verdict on every run, as far as the global generators go."""
    if any("random" in text for text in sources.texts.values()):
        import random

        random.seed(0)
        np.random.seed(0)
