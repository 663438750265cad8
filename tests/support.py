"""What the tests share."""

import atexit
import contextlib
import json
import os
import subprocess
import sys
import textwrap
from functools import cache
from pathlib import Path

import pytest

from grader.exercise.course import Course
from grader.exercise.values import setting
from grader.judge.grade import grade
from grader.key.cache import load_key
from grader.sandbox.launch import launcher
from grader.submission.find import find_submission

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests" / "data"
GRADE = [sys.executable, "-m", "grader"]


@cache
def shared_launcher():
    stack = contextlib.ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(launcher())


def key_of(path):
    return load_key(Course(path.parent), path)


def result_of(path, files, *, using=None, handed_in=False, **options):
    key = key_of(path)
    readers = {name: (lambda data=as_bytes(content): data) for name, content in files.items()}  # noqa: B008
    submission = find_submission(key.exercise, readers, handed_in=handed_in)
    return grade(key, submission, using or shared_launcher(), **options)


def mark(path, sheet=None, code=None, **options):
    """Each step's result, by id."""
    files = {f"{path.stem}.txt": sheet, f"{path.stem}.py": code}
    given = {name: content for name, content in files.items() if content is not None}
    return {step.id: step for step in result_of(path, given, **options).steps}


def reference_of(name, step_id):
    """A number step's reference in the bundled course."""
    exercise = key_of(ROOT / "exercises" / f"{name}.yaml").exercise
    step = next(step for step in exercise.steps if step.id == step_id)
    return setting(exercise, {}, step.changed).reference(step.answers[""]).value


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def run(*arguments, cwd=None, env=None, stdin=""):
    """The real command, in a process of its own."""
    return subprocess.run(
        [*GRADE, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )


def exercise_file(folder, text, name="e"):
    return write(folder, {f"{name}.yaml": textwrap.dedent(text)}) / f"{name}.yaml"


def cases(name):
    lines = (DATA / "cases" / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def verdict(step):
    return f"{step.status}/{step.diagnosis}" if step.diagnosis else step.status


NEURON, JACOBIAN, STAIRS, FOUR = (
    DATA / "exercises" / f"{name}.yaml" for name in ("neuron", "jacobian", "stairs", "four")
)
FOUR_RIGHT = (DATA / "four.py").read_text(encoding="utf-8")
FOUR_WRONG = FOUR_RIGHT.replace("np.diag(p) - ", "np.diag(p) + ")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's confinement")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX system")
