"""Picking one exercise's sheet and code out of a student's files."""

import contextlib
import os
import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from grader.exercise.types import Exercise
from grader.files import digest
from grader.submission.code import Code, UnreadableError, is_untouched, read_code, with_siblings
from grader.submission.sheet import Sheet, read_sheet

MAX_SHEET_BYTES = 2_000_000
MAX_FILE_BYTES = 50_000_000
MAX_FILES = 20_000
IGNORED = frozenset({"__MACOSX", "__pycache__", "node_modules", "site-packages"})
# What browsers, platforms and file managers add to a name.
_COPY = r"(?: ?\(\d+\)|-\d+|[ _-]+copy(?: \d+)?)*"
_DOCUMENTS = ("", *".pdf .doc .docx .rtf .odt .pages .md .tex .rar .7z".split())
# Relative paths, each with a way to read it.
Files = Mapping[str, Callable[[], bytes]]
T = TypeVar("T")


class Obstacle(NamedTuple):
    """Why a sheet or code cannot be marked. Staff settle what is no fault in the work itself."""

    message: str
    for_staff: bool = False
    # A digest of the files, so that a mark by hand lapses when they change.
    contents: str = ""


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
        entry.name: partial(read_limited, entry.path)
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


class _Finder:
    """In a student's own folder the exact name wins. In what was handed in, nothing is guessed."""

    def __init__(self, name: str, files: Files, others: Collection[str], handed_in: bool) -> None:
        self.name, self.files, self.handed_in = name, files, handed_in
        # lab-2.py is no copy of lab.py if the course has a lab-2.
        taken = {_squeezed(each) for each in others if _squeezed(name) in _squeezed(each)} - {
            _squeezed(name)
        }
        stems = {path: _squeezed(path.rpartition("/")[2].partition(".")[0]) for path in files}
        self.near = [
            path
            for path, stem in stems.items()
            if _squeezed(name) in stem and (handed_in or "/" not in path) and stem not in taken
        ]

    def _named(self, ending: str, *, loosely: bool) -> list[str]:
        """`loosely` takes in `Exercise 3 final.py` too, and never exercise30.py."""
        if loosely:
            spaced = "[ _-]?".join(map(re.escape, re.findall(r"[^\W\d_]+|\d+", self.name)))
            stem = rf"(?:.*[^a-z/])?{spaced}(?:[^a-z0-9/][^/]*?)?"
        else:
            stem = f"(?:copy of )?{re.escape(self.name)}{_COPY}"
        return [
            path
            for path in self.near
            if re.fullmatch(f"(?:.*/)?{stem}{ending}", path, re.IGNORECASE)
        ]

    def choose(
        self, suffix: str, read: Callable[[str, bytes], T], is_blank: Callable[[T], bool]
    ) -> tuple[str, T | Obstacle | None]:
        options: list[tuple[str, T | Obstacle]] = []
        ending = rf"(?:\.(?:{suffix}))+(?:\.txt)?"
        for loosely in (False, True)[: 1 + self.handed_in]:
            paths = [
                path
                for path in self._named(ending, loosely=loosely)
                if suffix != "txt" or ".py." not in path
            ]
            found = self._read_each(paths, read)
            if (
                len(found) == 1
                and sum(bool(re.search(f"{ending}$", each, re.I)) for each in self.near) == 1
            ):
                return found[0]  # the usual case, which needs no closer look
            worked = [
                each for each in found if isinstance(each[1], Obstacle) or not is_blank(each[1])
            ]
            options = worked or options or found[:1]
            if worked:
                break
        exact = [each for each in options if re.fullmatch(rf"{re.escape(self.name)}\.\w+", each[0])]
        options = exact if exact and not self.handed_in else options
        if len(options) > 1:
            listed = " and ".join(path for path, _ in options[:5])
            message = f"{listed} differ, and either could be the submission. Keep only one."
            return options[0][0], Obstacle(message, self.handed_in, digest(repr(options)))
        return options[0] if options else ("", None)

    def _read_each(
        self, paths: list[str], read: Callable[[str, bytes], T]
    ) -> list[tuple[str, T | Obstacle]]:
        """Identical copies count once."""
        found: dict[bytes | str, tuple[str, T | Obstacle]] = {}
        for path in sorted(paths, key=len):
            data = b""
            try:
                data = self.files[path]()
                found.setdefault(data, (path, read(path, data)))
            except UnreadableError as error:
                found[path] = path, Obstacle(str(error), self.handed_in, digest(data))
        return list(found.values())

    def other_format(self) -> Obstacle | None:
        """Work that is named for the exercise and cannot be read must not earn a zero."""
        near = self._named("", loosely=True) if self.handed_in and self.near else []
        named = [path for path in near if Path(path).suffix.lower() in _DOCUMENTS]
        if not named:
            return None
        message = f"{named[0]} is not a .txt, .py or .ipynb file, so it cannot be read."
        return Obstacle(message, True, digest(self.files[named[0]]()))


def _squeezed(text: str) -> str:
    return text.lower().replace(" ", "").replace("_", "").replace("-", "")


def find_submission(
    exercise: Exercise, files: Files, others: Collection[str] = (), *, handed_in: bool
) -> Submission:
    """`others` are the names of the course's exercises."""
    finder, kinds = _Finder(exercise.name, files, others, handed_in), exercise.written_kinds

    def sheet_of(path: str, data: bytes) -> Sheet:
        if len(data) > MAX_SHEET_BYTES:
            raise UnreadableError(f"{path} is over {MAX_SHEET_BYTES:,} bytes.")
        if b"\0" in data or data.startswith(b"{\\rtf"):
            raise UnreadableError(f"{path} is not UTF-8 text. Save it as plain text in UTF-8.")
        return read_sheet(data.decode("utf-8-sig", "replace"), kinds, handed_in=handed_in)

    sheet_file, sheet = (
        finder.choose("txt", sheet_of, lambda each: not each.is_answered) if kinds else ("", None)
    )
    has_code = len(kinds) < len(exercise.steps)
    path, code = finder.choose("py|ipynb", read_code, is_untouched) if has_code else ("", None)
    if isinstance(code, Code):
        try:
            code = with_siblings(code, _beside(path, files, exercise))
        except UnreadableError as error:
            code = Obstacle(str(error), handed_in, digest(code.text))
    if kinds and sheet is None:
        sheet = finder.other_format()
    if has_code and code is None and not isinstance(sheet, Sheet):
        code = finder.other_format()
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
