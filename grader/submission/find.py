"""Picking one exercise's sheet and code out of a student's files."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple, TypeVar

from grader.exercise.types import Exercise
from grader.files import digest
from grader.submission.code import Code, UnreadableError, is_untouched, read_code, with_siblings
from grader.submission.folders import Files
from grader.submission.names import exercise_of
from grader.submission.sheet import Sheet, read_sheet

MAX_SHEET_BYTES = 2_000_000
NOT_READ = "Not read, since no exercise has its name:"
_SHEET, _CODE = (".txt",), (".py", ".ipynb", ".py.txt", ".ipynb.txt")
# These may hold work under any name. The last are what Canvas and Moodle call typed-in text.
_DOCUMENTS = (
    *".pdf .doc .docx .rtf .odt .pages .jpg .jpeg .png .heic .rar .7z".split(),
    *("text.html", "link.html"),
)
# These count only if they are named for the exercise, since any repository has some.
_NOTES = ("", ".md", ".tex")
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
    notes: tuple[str, ...] = ()


class _Finder:
    """In a student's own folder the exact name wins. In what was handed in, nothing is guessed."""

    def __init__(self, name: str, files: Files, others: Collection[str], handed_in: bool) -> None:
        self.name, self.files, self.handed_in = name, files, handed_in
        exercises = (name, *others) if name not in others else tuple(others)
        paths = [path for path in files if handed_in or "/" not in path]
        self.owners = {path: exercise_of(path.rpartition("/")[2], exercises) for path in paths}
        self.notes: list[str] = []

    def _paths(self, owner: tuple[str, bool] | None, endings: tuple[str, ...]) -> list[str]:
        found = [path for path, each in self.owners.items() if each == owner]
        found = [path for path in found if path.lower().endswith(endings)]
        return [path for path in found if endings is _CODE or not path.lower().endswith(_CODE)]

    def choose(
        self,
        endings: tuple[str, ...],
        read: Callable[[str, bytes], T],
        is_blank: Callable[[T], bool],
    ) -> tuple[str, T | Obstacle | None]:
        named = self._read_each(self._paths((self.name, False), endings), read)
        loose = self._paths((self.name, True), endings) if self.handed_in else []
        if len(named) == 1 and not (loose or self._documents() or self._paths(None, endings)):
            return named[0]  # the usual case, which needs no closer look

        def worked(found: list[tuple[str, T | Obstacle]]) -> list[tuple[str, T | Obstacle]]:
            return [
                each for each in found if isinstance(each[1], Obstacle) or not is_blank(each[1])
            ]

        options = worked(named) or worked(self._read_each(loose, read))
        if not self.handed_in:
            exact = [each for each in options if each[0].rpartition(".")[0] == self.name]
            options = exact or options
        if len(options) > 1:
            listed = " and ".join(path for path, _ in options[:5])
            message = f"{listed} differ, and either could be the submission. Keep only one."
            return options[0][0], Obstacle(message, self.handed_in, digest(repr(options)))
        if not options and self.handed_in:
            # Work that is there and cannot be read must not earn a zero.
            if documents := self._documents():
                path = documents[0]
                is_zip = path.lower().endswith(".zip")
                why = (
                    "damaged, unsafe or inside another zip" if is_zip else "not .txt, .py or .ipynb"
                )
                message = f"{path} was not read: it is {why}."
                return path, Obstacle(
                    message, True, digest(*(digest(self.files[p]()) for p in documents))
                )
            self.notes += [f"{NOT_READ} {path}" for path in self._paths(None, endings)[:3]]
        return next(iter(options or named), ("", None))

    def _documents(self) -> list[str]:
        """Files of another type that may hold this exercise, and zips that did not open."""
        named = [path for path, owner in self.owners.items() if owner and owner[0] == self.name]
        return [
            *(
                p
                for p in named
                if p.lower().endswith(_DOCUMENTS) or Path(p).suffix.lower() in _NOTES
            ),
            *self._paths(None, _DOCUMENTS),
            *(path for path in self.owners if path.lower().endswith(".zip")),
        ]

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


def find_submission(
    exercise: Exercise, files: Files, others: Collection[str] = (), *, handed_in: bool
) -> Submission:
    """`others` are the names of the course's exercises."""
    finder, kinds = _Finder(exercise.name, files, others, handed_in), exercise.written_kinds

    def sheet_of(path: str, data: bytes) -> Sheet:
        if len(data) > MAX_SHEET_BYTES:
            raise UnreadableError(f"{path} is over {MAX_SHEET_BYTES:,} bytes.")
        if b"\0" in data or data.startswith(b"{\\rtf"):
            raise UnreadableError(f"{path} is not plain text in UTF-8. Save it as that.")
        return read_sheet(data.decode("utf-8-sig", "replace"), kinds, handed_in=handed_in)

    sheet_file, sheet = ("", None)
    if kinds:
        sheet_file, sheet = finder.choose(_SHEET, sheet_of, lambda each: not each.is_answered)
    path, code = ("", None)
    if functions := [step.id for step in exercise.steps if step.kind == "function"]:
        path, code = finder.choose(_CODE, read_code, lambda each: is_untouched(each, functions))
    if isinstance(code, Code):
        try:
            code = with_siblings(code, _beside(path, files, exercise))
        except UnreadableError as error:
            code = Obstacle(str(error), handed_in, digest(code.text))
    return Submission(sheet, sheet_file, code, tuple(finder.notes))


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
