"""Reading and writing files so that nothing is lost half-way."""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import BinaryIO

from grader import __version__


def digest(*parts: str | bytes) -> str:
    total = hashlib.blake2b(digest_size=16)
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        total.update(len(data).to_bytes(8, "little") + data)
    return total.hexdigest()


@contextlib.contextmanager
def atomic_writer(path: Path) -> Iterator[BinaryIO]:
    """A reader sees the old file or the new one, even if this process is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("xb") as file:
            yield file
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def write_atomically(path: Path, content: str | bytes) -> None:
    with atomic_writer(path) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


@cache
def grader_fingerprint() -> str:
    """Changes with the version, and with any edit to an installed copy."""
    stamps = [__version__]
    for folder, subfolders, names in os.walk(Path(__file__).parent):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__", "bundled"})
        for name in sorted(names):
            status = os.stat(f"{folder}/{name}")  # noqa: PTH116 - Path costs 0.5 ms of each start
            stamps.append(f"{name} {status.st_size} {status.st_mtime_ns}")
    return digest(" ".join(stamps))


def _cache_folder() -> Path:
    chosen = os.environ.get("STEPGRADE_CACHE")
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(chosen) if chosen else Path(base or Path.home() / ".cache") / "stepgrade"


def recall(label: str, stamp: str) -> bytes | None:
    """What `remember` stored under this label and stamp, unless it is damaged."""
    try:
        stored = (_cache_folder() / digest(label)).read_bytes()
    except (OSError, RuntimeError):
        return None
    check, data = stored[:32], stored[32:]
    return data if check == digest(stamp, data).encode() else None


def remember(label: str, stamp: str, data: bytes) -> None:
    """One file a label, so the cache does not grow with each edit. Failing costs only time."""
    with contextlib.suppress(OSError, RuntimeError):
        folder = _cache_folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(folder / digest(label), digest(stamp, data).encode() + data)
