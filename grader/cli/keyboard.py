"""Single key presses, without waiting for Enter and without blocking."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def keyboard() -> Iterator[Callable[[float], str]]:
    """Yields a function that waits up to some seconds for a key, and gives "" if none came."""

    def no_key(seconds: float) -> str:
        time.sleep(seconds)
        return ""

    if not sys.stdin.isatty():
        yield no_key
    elif sys.platform == "win32":
        import msvcrt

        yield lambda seconds: msvcrt.getwch() if msvcrt.kbhit() else no_key(seconds)
    else:
        import select
        import termios
        import tty

        def key(seconds: float) -> str:
            if not select.select([terminal], [], [], seconds)[0]:
                return ""
            return os.read(terminal, 1).decode("ascii", "replace") or "q"  # the terminal has gone

        terminal = sys.stdin.fileno()
        before = termios.tcgetattr(terminal)
        tty.setcbreak(terminal)
        try:
            yield key
        finally:
            with contextlib.suppress(termios.error):
                termios.tcsetattr(terminal, termios.TCSADRAIN, before)
