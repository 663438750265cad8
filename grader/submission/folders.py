"""Listing a student's files, without reading them yet."""

import contextlib
import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from grader.submission.code import UnreadableError

MAX_FILE_BYTES = 50_000_000
MAX_FILES = 20_000
# Relative paths, each with a way to read it.
Files = Mapping[str, Callable[[], bytes]]


def is_clutter(name: str) -> bool:
    return name[0] == "." or name in ("__MACOSX", "__pycache__", "node_modules", "site-packages")


def as_text(name: str) -> str:
    """A file's name need not be valid in any encoding."""
    return name.encode(errors="replace").decode()


def read_limited(path: str) -> bytes:
    with open(path, "rb") as file:  # noqa: PTH123 - called for each file of a class
        if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
            raise UnreadableError(f"{Path(path).name} is over {MAX_FILE_BYTES:,} bytes.")
        return file.read()


def listing(folder: str | Path) -> list[os.DirEntry[str]]:
    entries = (each for each in os.scandir(folder) if not is_clutter(each.name))
    return sorted(entries, key=lambda entry: entry.name)


def folder_files(folder: str | Path, prefix: str = "") -> dict[str, Callable[[], bytes]]:
    """Regular files, at any depth. A link is left out, since it could point at the key."""
    files: dict[str, Callable[[], bytes]] = {}
    folders = [(folder, prefix)]
    for path, above in folders:
        for entry in listing(path):
            if entry.is_file(follow_symlinks=False):
                files[as_text(above + entry.name)] = partial(read_limited, entry.path)
            elif (
                entry.is_dir(follow_symlinks=False) and not Path(entry.path, "pyvenv.cfg").exists()
            ):
                folders.append((entry.path, f"{above}{entry.name}/"))
        if len(files) + len(folders) > MAX_FILES:
            raise UnreadableError(
                f"There are more than {MAX_FILES:,} files in {Path(folder).name}."
            )
    return files


def own_files(folder: Path) -> Files:
    """A working folder may be a whole home, so only the folders that its code names are listed."""
    entries = listing(folder) if folder.is_dir() else []
    files: dict[str, Callable[[], bytes]] = {
        as_text(entry.name): partial(read_limited, entry.path)
        for entry in entries
        if entry.is_file(follow_symlinks=False)
    }
    if folders := [entry for entry in entries if entry.is_dir(follow_symlinks=False)]:
        names = "|".join(re.escape(entry.name) for entry in folders)
        mention = re.compile(os.fsencode(rf"(?:import|from) ({names})\b|['\"/]({names})[/'\"\\]"))
        named = set()
        for file in (file for file in files if file.endswith((".py", ".ipynb"))):
            with contextlib.suppress(OSError, UnreadableError):
                named |= {os.fsdecode(b"".join(each)) for each in mention.findall(files[file]())}
        for name in sorted(named):
            with contextlib.suppress(OSError, UnreadableError):
                files |= folder_files(folder / name, f"{name}/")
    return files
