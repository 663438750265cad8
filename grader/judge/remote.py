"""A student's functions and objects, used by a checker as if they were local."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.exercise.types import Step
from grader.judge.failures import describe
from grader.judge.result import StepResult
from grader.judge.trial import limits_of
from grader.packing import pack
from grader.sandbox.program import Callee
from grader.sandbox.wire import CALLBACK, HANDLE, TUPLE, Handle, Run, tagged


class Verdict(BaseException):
    """Ends a checker early. It is not an Exception, so a checker's own `except` lets it by."""

    def __init__(self, result: StepResult) -> None:
        self.result = result


class Link:
    def __init__(self, step: Step, callee: Callee) -> None:
        self.step, self.callee = step, callee
        self.callbacks: dict[str, Callable[..., Any]] = {}
        self.calls = 0
        self.changed_argument = False
        self._returned: dict[int, Any] = {}

    def has_returned(self, value: Any) -> bool:
        """Whether this very object came from the student, as their own cache does."""
        return id(value) in self._returned

    def run(
        self,
        target: str | int,
        attribute: str,
        arguments: list[Any] | None,
        keywords: dict[str, Any],
    ) -> Any:
        sent = None if arguments is None else self._outgoing(arguments)
        job = Run(
            target, pack([sent]), limits_of(self.step), attribute, self._outgoing(keywords), True
        )
        outcome = self.callee.run(job, self.callbacks)[0]
        self.calls += 1
        if outcome.failure:
            if outcome.failure.kind == "NotImplementedError" and self.calls == 1:
                raise Verdict(StepResult(status="unanswered"))
            feedback = describe(outcome.failure, self.step)
            raise Verdict(
                StepResult(status="error", feedback=feedback, printed=outcome.printed[:600] or None)
            )
        for at, original in enumerate(arguments or ()):
            if at in outcome.changed:
                self.changed_argument |= not self.has_returned(original)
                _copy_into(original, self._incoming(outcome.changed[at]))
        return self._incoming(outcome.value)

    def _outgoing(self, value: Any) -> Any:
        if isinstance(value, Remote):
            return tagged(HANDLE, [value._target])
        if isinstance(value, dict):
            return {key: self._outgoing(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            items = [self._outgoing(each) for each in value]
            return items if isinstance(value, list) else tagged(TUPLE, items)
        if callable(value):
            self.callbacks[str(id(value))] = value
            return tagged(CALLBACK, str(id(value)))
        return value

    def _incoming(self, value: Any) -> Any:
        if isinstance(value, dict):
            value = {key: self._incoming(each) for key, each in value.items()}
        elif isinstance(value, list | tuple):
            value = type(value)(map(self._incoming, value))
        self._returned[id(value)] = value
        return Remote(self, value.number, value.description) if isinstance(value, Handle) else value


def _copy_into(original: Any, changed: Any) -> Any:
    """Mirror what the student did to an argument. Returns what now stands in its place."""
    if type(original) is not type(changed):
        return changed
    if isinstance(original, np.ndarray) and (original.shape, original.dtype) == (
        changed.shape,
        changed.dtype,
    ):
        if original.flags.writeable:
            original[...] = changed
    elif isinstance(original, dict):
        mirrored = {key: _copy_into(original.get(key), each) for key, each in changed.items()}
        original.clear()
        original.update(mirrored)
    elif isinstance(original, list):
        original[:] = [*map(_copy_into, original, changed), *changed[len(original) :]]
    else:
        return changed
    return original


class Remote:
    """A function, class or object in the child. Call it, or read its attributes."""

    def __init__(self, link: Link, target: str | int, description: str) -> None:
        self._link, self._target, self._description = link, target, description

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._link.run(self._target, "", list(arguments), keywords)

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return self._link.run(self._target, attribute, None, {})

    def __repr__(self) -> str:
        return f"a {self._description}"


class Student:
    """The student's file: `student.forward` is the function or class of that name."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def __getattr__(self, name: str) -> Remote:
        if name not in self._link.callee.loaded.places:
            raise Verdict(StepResult(status="error", feedback=f"This step also needs your {name}."))
        return Remote(self._link, name, "function")
