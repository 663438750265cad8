"""Limits on time, memory and printing, from inside the child.

Where the system has no such limit, only the parent's clock applies.
"""

import contextlib
import io
import os
import signal
import sys
from collections.abc import Iterator

if sys.platform != "win32":
    import resource

MAX_PRINTED = 600
MAX_FILE_BYTES = 20_000_000


class OutOfTime(BaseException):
    """Not an Exception, so that the student's `except Exception` does not swallow it."""


class Printed(io.TextIOBase):
    """Stands for stdout and stderr, and keeps only the start of what is written."""

    encoding = "utf-8"
    text = ""

    def write(self, text: str) -> int:
        if len(self.text) < MAX_PRINTED:
            self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)

    def take(self) -> str:
        text, self.text = self.text, ""
        return text


def _out_of_time(*_: object) -> None:
    raise OutOfTime


def limit_resources(megabytes: float) -> None:
    """Memory is counted on top of what Python and numpy already hold."""
    if sys.platform == "win32":
        return
    signal.signal(signal.SIGPROF, _out_of_time)
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: MAX_FILE_BYTES}
    with contextlib.suppress(OSError):  # only Linux has this file, and a working RLIMIT_AS
        statm = os.open("/proc/self/statm", os.O_RDONLY)
        held = int(os.read(statm, 100).split()[0]) * resource.getpagesize()
        os.close(statm)
        limits[resource.RLIMIT_AS] = held + int(megabytes * 2**20)
    for limit, most in limits.items():
        with contextlib.suppress(ValueError):  # it is lower already
            resource.setrlimit(limit, (most, most))


@contextlib.contextmanager
def timed(seconds: float) -> Iterator[None]:
    """Raises OutOfTime in whatever is running once it has used this much CPU."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGPROF) is not _out_of_time:
        yield
        return
    signal.setitimer(signal.ITIMER_PROF, seconds, 0.25)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
