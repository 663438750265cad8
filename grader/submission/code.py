"""A student's code: a script or a notebook, and the files beside it that it mentions."""

import re
from collections.abc import Callable, Collection, Mapping
from importlib.util import decode_source
from typing import NamedTuple

import msgspec

from grader.syntax import is_stub, top_level

MAX_CODE_BYTES = 500_000
MAX_SIBLING_BYTES = 20_000_000
MAX_SIBLINGS = 200
_MAGIC = re.compile(r"^([ \t]*)(?:%%?[A-Za-z]|![^=]).*$", re.MULTILINE)
# Cell magics whose body is still Python.
_PYTHON_CELL = re.compile(r"\s*%%(?:time|timeit|capture|prun)\b")


class UnreadableError(Exception):
    """A file cannot be read. The message names the cause, for the student."""


class Code(NamedTuple):
    file: str
    # A label and the source of each cell. A script is one cell.
    cells: list[tuple[str, str]]
    siblings: dict[str, bytes] = {}

    @property
    def text(self) -> str:
        return "\n".join(source for _, source in self.cells)


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def read_code(file: str, data: bytes) -> Code:
    code = Code(file, _notebook(file, data) if ".ipynb" in file.lower() else _script(file, data))
    if len(code.text) > MAX_CODE_BYTES:
        raise UnreadableError(f"{file} has over {MAX_CODE_BYTES:,} characters of code.")
    return code


def _script(file: str, data: bytes) -> list[tuple[str, str]]:
    try:
        source = decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        source = "\0"
    if "\0" in source:
        raise UnreadableError(f"{file} is not UTF-8 text. Save it as plain text in UTF-8.")
    return [(file, source)]


def _notebook(file: str, data: bytes) -> list[tuple[str, str]]:
    import json

    try:
        # Python's own reader, since a notebook's outputs may hold NaN.
        notebook = msgspec.convert(json.loads(data), _Notebook)
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise UnreadableError(f"{file} is not a valid notebook. Save it again.") from None
    cells = []
    for number, cell in enumerate(notebook.cells, 1):
        source = "".join(cell.source)
        other_language = source.lstrip().startswith("%%") and not _PYTHON_CELL.match(source)
        if cell.cell_type == "code" and not other_language:
            source = source.encode(errors="replace").decode()
            cells.append((f"{file}, cell {number}", _MAGIC.sub(r"\1pass", source)))
    return cells


def is_untouched(code: Code, steps: Collection[str]) -> bool:
    """Whether no step has been attempted. A starter file may hold data and helpers too."""
    return not any(
        isinstance(each, BaseException) or ({*names} & {*steps, "*"} and not is_stub(each))
        for _, each, names in top_level(code.cells)
    )


def with_siblings(code: Code, files: Mapping[str, Callable[[], bytes]]) -> Code:
    """Add the files that the code names, and those that they name. `files` are relative paths."""
    siblings: dict[str, bytes] = {}
    texts, size = [code.text], 0
    for text in texts:
        words = set(re.findall(r"\w+", text)) if files else set()
        for path, read in files.items():
            module = path.partition("/")[0].removesuffix(".py")
            named = module in words if path.endswith(".py") else path.rpartition("/")[2] in text
            if named and path not in siblings:
                siblings[path] = data = read()
                size += len(data)
                if size > MAX_SIBLING_BYTES or len(siblings) > MAX_SIBLINGS:
                    raise UnreadableError(
                        f"{code.file} uses more than {MAX_SIBLINGS} files or "
                        f"{MAX_SIBLING_BYTES:,} bytes beside it."
                    )
                if path.endswith(".py"):
                    texts.append(data.decode(errors="replace"))
    return code._replace(siblings=siblings)
