"""Confinement on Linux: prepared once, then entered by each child."""

import ctypes
import os
import signal
import stat
import struct
from pathlib import Path

from grader.sandbox import landlock, seccomp

_SET_DEATH_SIGNAL, _SET_SECCOMP, _NO_NEW_PRIVILEGES = 1, 22, 38
NOBODY = 65534


def _control(option: int, *arguments: int | bytes) -> None:
    words = [ctypes.c_ulong(each) if isinstance(each, int) else each for each in arguments]
    if landlock.libc.prctl(option, *words, *[ctypes.c_ulong(0)] * (4 - len(words))):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


class Confinement:
    def __init__(self, packages: list[Path], scratch: Path) -> None:
        self.ruleset = landlock.make_ruleset(packages, scratch) if landlock.version() else None
        # Without Landlock, root can still become a user who cannot read the course.
        self.as_nobody = self.ruleset is None and os.geteuid() == 0 and _is_public(packages[0])
        if self.as_nobody:
            os.chown(scratch, NOBODY, NOBODY)
        machine, self.filter = os.uname().machine, None
        if machine in seccomp.ARCHITECTURES and struct.calcsize("P") == 8:
            code = seccomp.program(machine, may_write=self.ruleset is not None)
            self.filter = ctypes.create_string_buffer(code, len(code))

    def enter(self) -> str:
        """Returns the level reached. There is no way back."""
        level = []
        if self.as_nobody:
            os.setgroups([])
            os.setgid(NOBODY)
            os.setuid(NOBODY)
            level.append("user")
        _control(_SET_DEATH_SIGNAL, signal.SIGKILL)
        _control(_NO_NEW_PRIVILEGES, 1)
        if self.ruleset is not None:
            landlock.restrict(self.ruleset)
            level.append("landlock")
        if self.filter:
            header = struct.pack("HP", len(self.filter) // 8, ctypes.addressof(self.filter))
            _control(_SET_SECCOMP, 2, header)
            level.append("seccomp")
        return "+".join(level) or "limits"


def _is_public(package: Path) -> bool:
    """Whether another user could still import numpy and the standard library."""
    folders = {package, *package.resolve().parents, *Path(os.__file__).resolve().parents}
    return all(folder.stat().st_mode & stat.S_IXOTH for folder in folders)
