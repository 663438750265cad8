"""A Landlock ruleset: Python, its libraries and a scratch folder, and no other file."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
WRITE_FILE, READ_FILE, READ_DIR, REMOVE_FILE, MAKE_FILE, TRUNCATE = 2, 4, 8, 32, 256, 1 << 14
_PACKAGE_FOLDERS = ("site-packages", "dist-packages")
libc = ctypes.CDLL(None, use_errno=True)


def system_call(number: int, *arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = libc.syscall(ctypes.c_long(number), *words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def version() -> int:
    """0 where the kernel has no Landlock."""
    try:
        return system_call(_CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def make_ruleset(packages: list[Path], scratch: Path) -> int:
    handled = (1 << {1: 13, 2: 14}.get(version(), 15)) - 1
    ruleset = system_call(_CREATE_RULESET, struct.pack("Q", handled), 8, 0)

    def allow(path: str | Path, rights: int) -> None:
        try:
            place = os.open(path, os.O_PATH)
        except OSError:
            return
        try:
            system_call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights & handled, place), 0)
        finally:
            os.close(place)

    library = Path(os.__file__).parent
    # Importing lists these folders. Their files stay unreadable unless allowed below.
    for folder in {library, *(path.parent for path in packages)}:
        allow(folder, READ_DIR)
    for path in (*_readable(library), "/etc/ld.so.cache", "/dev/urandom"):
        allow(path, READ_FILE)
    for package in packages:
        allow(package, READ_FILE)
    allow(os.devnull, READ_FILE | WRITE_FILE | TRUNCATE)
    allow(scratch, READ_FILE | READ_DIR | WRITE_FILE | TRUNCATE | MAKE_FILE | REMOVE_FILE)
    return ruleset


def _readable(library: Path) -> Iterator[str]:
    """The standard library and shared libraries, around the folders where packages live."""
    for entry in os.scandir(library):
        if entry.name not in _PACKAGE_FOLDERS and not entry.is_symlink():
            yield entry.path
    yield from (path for path in sys.path if path.endswith(("lib-dynload", ".zip")))
    yield f"/usr/lib/{os.uname().machine}-linux-gnu"
    for folder in {"/usr/lib64", f"{sys.base_prefix}/lib", f"{sys.prefix}/lib"}:
        if os.access(folder, os.R_OK):
            yield from (entry.path for entry in os.scandir(folder) if ".so" in entry.name)


def restrict(ruleset: int) -> None:
    system_call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
