"""Picking one exercise's sheet and code out of a student's files."""

import contextlib
import os
import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from grader.exercise.types import Exercise
from grader.submission.code import Code, UnreadableError, is_untouched, read_code, with_siblings
from grader.submission.sheet import Sheet, read_sheet

MAX_SHEET_BYTES = 2_000_000
MAX_FILE_BYTES = 50_000_000
MAX_FILES = 20_000
IGNORED = frozenset({"__MACOSX", "__pycache__", "node_modules", "site-packages"})
# What browsers, platforms and file managers add to a name.
_COPY = r"(?: ?\(\d+\)|-\d+|[ _-]+copy(?: \d+)?)*"
# Relative paths, each with a way to read it.
Files = Mapping[str, Callable[[], bytes]]
T = TypeVar("T")


class Obstacle(NamedTuple):
    """Why a sheet or code cannot be marked. Staff settle what is no fault in the work itself."""

    message: str
    for_staff: bool = False


class Submission(NamedTuple):
    sheet: Sheet | Obstacle | None = None
    sheet_file: str = ""
    code: Code | Obstacle | None = None


def read_limited(path: str) -> bytes:
    with open(path, "rb") as file:  # noqa: PTH123 - called for each file of a class
        if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
            raise UnreadableError(f"{Path(path).name} is over {MAX_FILE_BYTES:,} bytes.")
        return file.read()


def _listing(folder: str | Path) -> list[os.DirEntry[str]]:
    entries = (
        each for each in os.scandir(folder) if each.name[0] != "." and each.name not in IGNORED
    )
    return sorted(entries, key=lambda entry: entry.name)


def folder_files(folder: str | Path, prefix: str = "") -> dict[str, Callable[[], bytes]]:
    """Regular files, at any depth. A link is left out, since it could point at the key."""
    files: dict[str, Callable[[], bytes]] = {}
    folders = [(folder, prefix)]
    for path, above in folders:
        for entry in _listing(path):
            if entry.is_file(follow_symlinks=False):
                files[above + entry.name] = partial(read_limited, entry.path)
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
    entries = _listing(folder) if folder.is_dir() else []
    files: dict[str, Callable[[], bytes]] = {
        entry.name: partial(read_limited, entry.path) for entry in entries if entry.is_file()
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


def candidates(name: str, files: Files, suffix: str, *, nested: bool) -> list[str]:
    """The files that could be the exercise's, for a `suffix` such as "py|ipynb"."""
    found = []
    for path in files:
        folder, _, file = path.lower().rpartition("/")
        file = file.removeprefix("copy of ")
        if file.startswith(name.lower()) and (nested or not folder):
            ending = file[len(name) :]
            if re.fullmatch(rf"{_COPY}(?:\.(?:{suffix}))+(?:\.txt)?", ending):
                found.append(path)
    return found


def find_submission(
    exercise: Exercise, files: Files, others: Collection[str] = (), *, handed_in: bool
) -> Submission:
    """In a student's own folder the exact name wins. In what was handed in, nothing is guessed.

    `others` are the course's exercises: lab-2.py is no copy of lab.py if there is a lab-2.
    """
    name, kinds = exercise.name, {step.id: step.kind for step in exercise.steps}

    def sheet_of(path: str, data: bytes) -> Sheet:
        if len(data) > MAX_SHEET_BYTES:
            raise UnreadableError(f"{path} is over {MAX_SHEET_BYTES:,} bytes.")
        if b"\0" in data or data.startswith(b"{\\rtf"):
            raise UnreadableError(f"{path} is not UTF-8 text. Save it as plain text in UTF-8.")
        return read_sheet(data.decode("utf-8-sig", "replace"), kinds)

    def is_blank(sheet: Sheet) -> bool:
        return not any(answer.text for answer in sheet.answers.values())

    def choose(
        suffix: str, read: Callable[[str, bytes], T], blank: Callable[[T], bool]
    ) -> tuple[str, T | Obstacle | None]:
        paths = candidates(name, files, suffix, nested=handed_in)
        paths = [path for path in paths if Path(path).stem == name or Path(path).stem not in others]
        found: dict[bytes | str, tuple[str, T | Obstacle]] = {}
        for path in sorted(paths, key=len):
            try:
                data = files[path]()
                found.setdefault(data, (path, read(path, data)))
            except UnreadableError as error:
                found[path] = path, Obstacle(str(error), handed_in)
        options = list(found.values())
        if len(options) > 1:
            worked = [
                each for each in options if isinstance(each[1], Obstacle) or not blank(each[1])
            ]
            options = worked or options[:1]
        exact = [
            each for each in options if each[0] in (f"{name}.{end}" for end in suffix.split("|"))
        ]
        options = exact if exact and not handed_in else options
        if len(options) > 1:
            listed = " and ".join(path for path, _ in options[:5])
            message = f"{listed} differ, and either could be the submission. Keep only one."
            return options[0][0], Obstacle(message, handed_in)
        return options[0] if options else ("", None)

    sheet_file, sheet = choose("txt", sheet_of, is_blank)
    if "function" not in kinds.values():
        return Submission(sheet, sheet_file)
    path, code = choose("py|ipynb", read_code, is_untouched)
    if isinstance(code, Code):
        try:
            code = with_siblings(code, _beside(path, files, exercise))
        except UnreadableError as error:
            code = Obstacle(str(error), handed_in)
    return Submission(sheet, sheet_file, code)


def _beside(path: str, files: Files, exercise: Exercise) -> Files:
    """The other files in the code's folder, less any that belong to the course."""
    prefix = path[: path.rfind("/") + 1]
    private = {Path(file).name for file in exercise.checker_files}
    return {
        other.removeprefix(prefix): read
        for other, read in files.items()
        if other.startswith(prefix)
        and other != path
        and not other.endswith((".yaml", ".yml"))
        and other.rpartition("/")[2] not in private
    }
