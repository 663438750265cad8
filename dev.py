"""Run the project from a fresh clone. This sets up .venv first, and needs only Python.

python dev.py grade exercise3     the command
python dev.py test                the tests; more arguments go to pytest
python dev.py lint                ruff, mypy and the import layers
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
TASKS = {
    "grade": [["grade"]],
    "test": [["pytest", "-n", "auto"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
}


def install(task: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{task}"
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print("Setting up .venv ...", file=sys.stderr)
    if not (SCRIPTS / "pip").with_suffix(".exe" if os.name == "nt" else "").exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    extras = {"grade": "", "test": "[test]", "lint": "[test,lint]"}[task]
    command = [SCRIPTS / "python", "-m", "pip", "install", "--quiet", "-e", f".{extras}"]
    if subprocess.call(command, cwd=ROOT):
        sys.exit("The installation failed.")
    # pip compiles no bytecode for an editable install, and Python may be told not to either.
    subprocess.call([SCRIPTS / "python", "-m", "compileall", "-q", ROOT / "grader"])
    stamp.write_text(wanted)


def main(task: str = "", *arguments: str) -> int:
    if task not in TASKS:
        sys.exit(__doc__)
    install(task)
    folder = None if task == "grade" else ROOT
    commands = [[SCRIPTS / program, *words, *arguments] for program, *words in TASKS[task]]
    return max(abs(subprocess.call(command, cwd=folder)) for command in commands)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
