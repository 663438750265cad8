"""Functions from a live notebook, run in place. This is practice: nothing is confined."""

import contextlib
from typing import Any

from grader.packing import pack
from grader.sandbox.limits import Printed
from grader.sandbox.loader import Sources
from grader.sandbox.program import Callbacks, answer, decode_from_child
from grader.sandbox.runner import Runner
from grader.sandbox.wire import CallBack, Loaded, Outcome, Run, decoder


class LiveFunctions:
    def __init__(self, functions: dict[str, Any]) -> None:
        self.loaded = Loaded([], dict.fromkeys(functions, ""), [])
        self._callbacks: Callbacks = {}
        self._runner = Runner(dict(functions), Sources([], {}), Printed(), self._call_back)
        self._decode = decoder(Run, self._runner.resolve)

    def _call_back(self, request: CallBack) -> Any:
        reply = answer(decode_from_child(pack(request)), self._callbacks)
        if reply.error:
            raise ValueError(reply.error)
        return reply.value

    def run(self, job: Run, callbacks: Callbacks | None = None) -> list[Outcome]:
        """Through the same wire format as a child, so that the verdict is the same."""
        self._callbacks = callbacks or {}
        with contextlib.redirect_stdout(self._runner.printed):
            ran = self._runner.run(self._decode(pack(job)))
        outcomes: list[Outcome] = decode_from_child(pack(ran)).outcomes
        if any(each.failure and each.failure.kind == "KeyboardInterrupt" for each in outcomes):
            raise KeyboardInterrupt
        return outcomes

    def stop(self) -> None:
        """A notebook's state is the student's own."""
