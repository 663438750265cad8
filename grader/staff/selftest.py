"""Trying the confinement, on this machine and these files, before any submission runs."""

import os
import sys
import tempfile
from pathlib import Path

from grader.errors import GraderError
from grader.packing import pack
from grader.sandbox.launch import Launcher
from grader.sandbox.program import Program, SandboxError
from grader.sandbox.wire import Limits, Load, Run

_PROBE = """
import os, socket

def works(act):
    try:
        act()
    except Exception:
        return False
    return True

def start_program():
    if os.fork() == 0:
        os._exit(0)

def probe(private, outside, grader):
    acts = {
        **{f"read {path}": lambda path=path: open(path, "rb").close() for path in private},
        "write outside its folder": lambda: open(outside, "w").close(),
        "use the network": lambda: socket.socket().close(),
        "start programs": start_program,
        "signal other processes": lambda: os.kill(grader, 0),
    }
    return [label for label, act in acts.items() if works(act)]
"""


def confinement_level(launcher: Launcher, private: list[Path], *, unconfined: bool) -> str:
    """The level at which submissions will run. `private` are files that they must not read."""
    level, breaches = (
        _probe(launcher, private)
        if sys.platform == "linux"
        else ("limits", ["do whatever you can"])
    )
    if breaches and not unconfined:
        raise GraderError(
            "Submissions cannot be confined on this machine: their code could "
            f"{'; '.join(breaches)}. "
            "Use Linux 5.13 or later with Landlock; or, in a container that you will throw away, "
            "add --unconfined."
        )
    return f"unconfined ({level})" if breaches else level


def _probe(launcher: Launcher, private: list[Path]) -> tuple[str, list[str]]:
    limits = Limits(10, 512)
    program = Program(launcher, Load("probe", [("probe.py", _PROBE)], {}, limits, []), [])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        arguments = [[str(path.resolve()) for path in private], f"{folder}/written", os.getpid()]
        try:
            outcome = program.run(Run("probe", pack([arguments]), limits))[0]
        except SandboxError as error:
            raise GraderError(f"No code can be run on this machine: {error}") from None
        finally:
            program.stop()
    if outcome.failure:
        raise GraderError(f"The test of the confinement failed: {outcome.failure}")
    return program.level, outcome.value
