"""Giving a student their starter files, and later any new steps. Nothing typed is ever lost."""

import contextlib
import re

from grader.errors import GraderError, closest
from grader.exercise.types import Step
from grader.judge.paper import Paper
from grader.key.variant import variant_for
from grader.student.workspace import Workspace
from grader.submission.code import Code
from grader.submission.sheet import Sheet


def prepare(work: Workspace) -> list[str]:
    """Write the starter files that are missing, and add new steps. Says what it did."""
    was_new, done = work.is_new, []
    # Work that is already there gets checked even in a folder that cannot be written to.
    with contextlib.nullcontext() if was_new else contextlib.suppress(OSError):
        written = [step for step in work.exercise.steps if step.kind != "function"]
        functions = [step for step in work.exercise.steps if step.kind == "function"]
        done += _prepare_sheet(work, written) if written else []
        done += _prepare_script(work, functions) if functions else []
        for file in work.exercise.files:
            if not (work.folder / file).exists():
                done += _create(work, file, work.path.with_name(file).read_bytes())
    work.progress.steps = [step.id for step in work.exercise.steps]
    if done:
        work.submission = work.read()
    return done


def _prepare_sheet(work: Workspace, steps: list[Step]) -> list[str]:
    sheet = work.submission.sheet
    if sheet is None:
        from grader.report.starter import sheet_text

        return _create(work, f"{work.name}.txt", sheet_text(work.paper).encode())
    if not isinstance(sheet, Sheet):
        return []
    if work.student and not sheet.student and _renew_sheet(work):
        return _prepare_sheet(work, steps)
    present = {*sheet.answers, *sheet.misspelt}
    return _extend(work, work.submission.sheet_file, [s for s in steps if s.id not in present])


def _renew_sheet(work: Workspace) -> bool:
    """An untouched sheet with the default numbers gives way to the student's own."""
    from grader.report.starter import sheet_text

    path = work.folder / work.submission.sheet_file
    default = sheet_text(Paper(work.key, variant_for(work.exercise, None)))
    if not work.exercise.varies or path.read_bytes() != default.encode():
        return False
    path.unlink()
    work.submission = work.read()
    return True


def _prepare_script(work: Workspace, steps: list[Step]) -> list[str]:
    code = work.submission.code
    if code is None:
        from grader.report.starter import script_text

        return _create(work, f"{work.name}.py", script_text(work.paper).encode())
    if not isinstance(code, Code) or not code.file.endswith(".py") or "import *" in code.text:
        return []
    known = {step.id for step in steps}
    missing = [step for step in steps if not re.search(rf"^[^#\n]*\b{step.id}\b", code.text, re.M)]
    defined = set(re.findall(r"^def (\w+)", code.text, re.M)) - known if missing else set()
    return _extend(work, code.file, [step for step in missing if not closest(step.id, defined)])


def _create(work: Workspace, file: str, content: bytes) -> list[str]:
    path = work.folder / file
    work.folder.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as new:
            new.write(content)
    except FileExistsError:
        if path.is_symlink():
            raise GraderError(f"{file} is a link, and links are not read. Use --dir.") from None
        return []
    except BaseException:
        with contextlib.suppress(OSError):
            path.unlink()  # half a starter file would never be written again
        raise
    return [f"Wrote {file}."]


def _extend(work: Workspace, file: str, steps: list[Step]) -> list[str]:
    """A starter file gains any missing step, at its end. A student's own gains only new ones."""
    path = work.folder / file
    before = path.read_bytes() if steps else b""
    if f"Check with: grade {work.name}".encode() not in before[:1000]:
        steps = [
            step for step in steps if work.progress.steps and step.id not in work.progress.steps
        ]
    if not steps:
        return []
    from grader.report.starter import step_text

    paper = work.paper
    added = "\n" * (not before.endswith(b"\n")) + "".join(step_text(paper, s) for s in steps)
    with path.open("ab", buffering=0) as end:
        data = added.replace("\n", "\r\n" if b"\r\n" in before else "\n").encode()
        if end.write(data) != len(data):
            end.truncate(len(before))  # the disk is full
            return []
    return [f"Added {', '.join(step.id for step in steps)} to {file}."]
