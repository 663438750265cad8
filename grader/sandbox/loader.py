"""Loading a student's code like a notebook: a statement that fails costs only itself."""

import __future__

import ast
import sys
import types
from collections.abc import Callable

from grader.sandbox.limits import OutOfTime, timed
from grader.sandbox.wire import Failure, Load, Loaded, Starting
from grader.syntax import is_stub, top_level

MAX_FAILURES = 50
# Once scratch code has run out of time, the rest of it gets only a moment each.
MOMENT = 0.2
_DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


class Sources:
    """The student's own lines, which are the only ones that a traceback shows."""

    def __init__(self, cells: list[tuple[str, str]], files: dict[str, bytes]) -> None:
        scripts = {path: data for path, data in files.items() if path.endswith(".py")}
        self.texts = {path: data.decode(errors="replace") for path, data in scripts.items()}
        self.texts |= dict(cells)

    def frame(self, file: str, line: int) -> tuple[str, str] | None:
        file = file.replace("\\", "/")
        own = next((path for path in self.texts if f"/{file}".endswith(f"/{path}")), None)
        if own is None:
            return None
        text = "".join(self.texts[own].split("\n")[line - 1 : line])
        return f"{own}, line {line}", text.strip()[:200]

    def failure(self, error: BaseException) -> Failure:
        frames, step = [], error.__traceback__
        while step:
            frames.append(self.frame(step.tb_frame.f_code.co_filename, step.tb_lineno or 1))
            step = step.tb_next
        if isinstance(error, SyntaxError):
            frames.append(self.frame(error.filename or "", error.lineno or 1))
        kind = type(error).__name__
        kind = "time" if isinstance(error, OutOfTime) else kind
        kind = "memory" if isinstance(error, MemoryError) else kind
        message = error.msg if isinstance(error, SyntaxError) else str(error)
        own = list(dict.fromkeys(filter(None, frames)))[-4:]
        return Failure(kind, message[:400].encode(errors="replace").decode(), own)


def load(
    job: Load, sources: Sources, announce: Callable[[Starting], None]
) -> tuple[dict[str, object], Loaded]:
    module = types.ModuleType(job.module)
    module.__file__ = f"{job.module}.py"
    sys.modules.setdefault(job.module, module)
    space, report, seconds = vars(module), Loaded([], {}, []), job.limits.seconds
    flags = 0
    for at, (label, statement, names) in enumerate(top_level(job.cells)):
        if at in job.skip:
            seconds = MOMENT
            continue
        try:
            if isinstance(statement, BaseException):
                raise statement
            code = compile(ast.Module([statement], []), label, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            is_definition = isinstance(statement, _DEFINITIONS)
            if not isinstance(statement, ast.FunctionDef | ast.Assign) or not _is_plain(statement):
                announce(Starting(at, f"{label}, line {statement.lineno}"))
            if is_stub(statement) and names[0] in space:
                continue  # a stub left below an attempt does not hide it
            with timed(job.limits.seconds if is_definition else seconds):
                exec(code, space)
        except BaseException as error:
            seconds = MOMENT if isinstance(error, OutOfTime) else seconds
            if isinstance(statement, BaseException):
                for name in names:  # an older definition is not what the student means to hand in
                    space.pop(name, None)
            if len(report.failures) < MAX_FAILURES:
                report.failures.append((sources.failure(error), names))
        else:
            report.places |= dict.fromkeys(names, f"{label}:{statement.lineno}")
            report.stubs = [name for name in report.stubs if name not in names]
            if is_stub(statement):
                report.stubs += names
    report.places = {
        name: report.places.get(name, job.cells[0][0])
        for name, value in space.items()
        if callable(value)
    }
    return space, report


def _is_plain(statement: ast.FunctionDef | ast.Assign) -> bool:
    """Whether running it runs none of the student's logic."""
    if isinstance(statement, ast.Assign):
        return isinstance(statement.value, ast.Constant | ast.Lambda)
    return not statement.decorator_list and not statement.args.defaults
