"""The same work in five graders: four functions, on stepgrade's own cases.

    python -m venv ../peers && ../peers/bin/pip install check50 otter-grader ipykernel pytest
    python benchmarks/peers.py ../peers

The peers compare with stored values. Each must pass the right file and fail the wrong one.
"""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from paths import CLASS, batch, class_of
from timing import FOUR, GRADE, RIGHT, WRONG, folder, heading, row, run, starts

from grader.exercise.course import Course
from grader.key.cache import load_key
from grader.packing import unpack

NAMES = ("sigmoid", "bce", "softmax", "softmax_jacobian")
PEER_CLASS = 12
COMPARE = """
import json
import numpy as np

def compare(name, function):
    for arguments, expected in json.load(open({cases!r}))[name]:
        assert np.allclose(function(*map(np.array, arguments)), expected)
"""


def stored_cases() -> Path:
    key, right = load_key(Course(FOUR.parent), FOUR), {}
    exec(RIGHT, right)
    cases = {
        name: [
            ([each.tolist() for each in call], right[name](*call).tolist())
            for call in unpack(key.cases[name].arguments)
        ]
        for name in NAMES
    }
    return folder({"cases.json": json.dumps(cases)}) / "cases.json"


def graders(peers: Path) -> dict[str, tuple[dict[str, str], list[object]]]:
    """For each, the files to put beside the student's, and the command."""
    compare = COMPARE.format(cases=str(stored_cases()))

    def each(template: str) -> str:
        return "".join(template.replace("NAME", name) for name in NAMES)

    unit = f"{compare}\nimport unittest, four\nclass Four(unittest.TestCase):\n"
    unit += each("    def test_NAME(self): compare('NAME', four.NAME)\n")
    plain = f"{compare}\nimport four\n" + each("def test_NAME(): compare('NAME', four.NAME)\n")
    checks = f"{compare}\nimport check50, check50.py\n"
    checks += each(
        "@check50.check()\ndef NAME():\n    'NAME'\n    compare('NAME', "
        "check50.py.import_('four.py').NAME)\n"
    )
    check50 = folder({".cs50.yml": "check50: true", "__init__.py": checks})
    case = "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'NAME'\n"
    case += f"{compare}\n@test_case(points=1)\ndef test(NAME):\n    compare('NAME', NAME)\n"
    otter = {f"tests/{name}.py": case.replace("NAME", name) for name in NAMES}
    return {
        "stepgrade": ({}, [GRADE, FOUR]),
        "unittest": ({"test_four.py": unit}, [peers / "python", "-m", "unittest"]),
        "pytest": ({"test_four.py": plain}, [peers / "python", "-m", "pytest", "-q"]),
        "check50": ({}, [peers / "check50", "--dev", check50]),
        "otter": (otter, [peers / "otter", "check", "four.py"]),
    }


def passes(command: list[object], work: Path) -> bool:
    done = subprocess.run(
        [*map(str, command)], cwd=work, capture_output=True, text=True, check=False
    )
    return not done.returncode and (
        "otter" not in str(command[0]) or "All tests passed" in done.stdout
    )


def two_at_a_time(command: list[object], works: list[Path]) -> float:
    start = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda work: run(*command, cwd=work, status=None), works))
    return time.perf_counter() - start


def measure(name: str, files: dict[str, str], command: list[object]) -> None:
    works = [folder(files | {"four.py": RIGHT if n % 4 else WRONG}) for n in range(PEER_CLASS)]
    if passes(command, works[0]) or not passes(command, works[1]):
        sys.exit(f"{name} does not tell the right file from the wrong one")
    one = starts(lambda: run(*command, cwd=works[1])[0], 11)
    if name == "stepgrade":
        whole = class_of(CLASS)
        row(name, one, CLASS / starts(lambda: batch(*whole)[0], 3))
    else:
        row(name, one, PEER_CLASS / starts(lambda: two_at_a_time(command, works), 3))


if __name__ == "__main__":
    heading("grader", "one check, numpy starts", "a class, submissions a start")
    for name, (files, command) in graders(Path(sys.argv[1]).absolute() / "bin").items():
        measure(name, files, command)
