"""What the benchmarks share. Times are in numpy starts: the time of `python -c "import numpy"`."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRADE = Path(sys.executable).with_name("grade")
FOUR = ROOT / "tests/data/exercises/four.yaml"
RIGHT = (ROOT / "tests/data/four.py").read_text()
WRONG = RIGHT.replace("np.diag(p) - ", "np.diag(p) + ")
SCRATCH = tempfile.TemporaryDirectory()
os.environ["STEPGRADE_CACHE"] = f"{SCRATCH.name}/cache"


def folder(files: dict[str, str]) -> Path:
    root = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def clear_cache() -> None:
    shutil.rmtree(os.environ["STEPGRADE_CACHE"], ignore_errors=True)


def run(*command: object, cwd: Path | None = None, status: int | None = 0) -> tuple[float, float]:
    """Seconds, and the peak megabytes of its largest process. A wrong exit status is an error."""
    start = time.perf_counter()
    nowhere = subprocess.DEVNULL
    process = subprocess.Popen(
        [*map(str, command)], cwd=cwd, stdin=nowhere, stdout=nowhere, stderr=nowhere
    )
    _, ended, usage = os.wait4(process.pid, 0)
    seconds, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(ended)
    if status is not None and process.returncode != status:
        sys.exit(f"{command} exited with {process.returncode}, not {status}")
    return seconds, usage.ru_maxrss / 1024


def numpy_start() -> float:
    return run(sys.executable, "-c", "import numpy")[0]


def starts(measure: Callable[[], float], repeats: int) -> float:
    """The median ratio. Each run is paired with its own numpy starts, so that drift cancels."""
    ratios = []
    for _ in range(repeats):
        before, seconds = numpy_start(), measure()
        ratios.append(2 * seconds / (before + numpy_start()))
    return statistics.median(ratios)


def row(*cells: object) -> None:
    texts = (f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")
