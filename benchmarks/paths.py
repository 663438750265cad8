"""Each path through stepgrade, against its target."""

import json
import re
import shutil
import statistics
import time
from pathlib import Path

import pexpect
from timing import FOUR, GRADE, RIGHT, ROOT, WRONG, clear_cache, folder, heading, row, run, starts

from grader.exercise.course import Course
from grader.exercise.values import setting
from grader.judge import formula
from grader.judge.paper import Paper
from grader.key.cache import load_key
from grader.key.variant import Variant, variant_for
from grader.maths.printing import value_text
from grader.submission.sheet import variant_line

COURSE, SOLUTIONS = Course(ROOT / "exercises"), ROOT / "solutions"
TRAINS = {"exercise11"}
CLASS = 500


def check(exercise: object, work: Path, status: int = 0, repeats: int = 7) -> float:
    run(GRADE, exercise, "--dir", work, status=status)
    return starts(lambda: run(GRADE, exercise, "--dir", work, status=status)[0], repeats)


def spread(label: str, by_exercise: dict[str, float], target: float) -> None:
    worst, over = (
        max(by_exercise, key=by_exercise.__getitem__),
        [k for k, v in by_exercise.items() if v > target],
    )
    figure = (
        f"median {statistics.median(by_exercise.values()):.3g}, worst "
        f"{by_exercise[worst]:.3g} ({worst})"
    )
    row(label, figure + f"; {len(over)} of {len(by_exercise)} over" * bool(over), target)


def wrong_answers(factor: float, offset: float) -> Path:
    """Every number, formula and function times `factor`; and every number plus `offset`."""
    work = folder({})
    for path in COURSE.in_order():
        exercise, lines = load_key(COURSE, path).exercise, []
        sheet = (SOLUTIONS / f"{path.stem}.txt").read_text("utf-8")
        for step in exercise.steps:
            if step.kind == "number":
                value = setting(exercise, {}, step.changed).reference(step.answers[""]).value
                lines.append(f"{step.id}: {value_text(value * factor + offset, 6)}")
            elif step.kind in ("formula", "derivation"):
                typed = re.search(rf"^{step.id}:(.*(?:\n +.*)*)", sheet, re.MULTILINE)[1]
                lines.append(f"{step.id}: {factor} * ({typed.rpartition(' = ')[2].strip()})")
        (work / f"{path.stem}.txt").write_text("\n".join(lines), "utf-8")
        if (script := SOLUTIONS / f"{path.stem}.py").exists():
            spoil = "def spoil(v):\n    return tuple(map(spoil, v)) if isinstance(v, tuple) else "
            spoil += f"{factor} * np.asarray(v)\n"
            spoilt = (
                f"{s.id} = lambda *a, f={s.id}: spoil(f(*a))\n"
                for s in exercise.steps
                if s.kind == "function" and s.answers
            )
            (work / script.name).write_text(
                f"import numpy as np\n{script.read_text('utf-8')}\n{spoil}{''.join(spoilt)}",
                "utf-8",
            )
    return work


def cold(name: str) -> float:
    clear_cache()
    return run(GRADE, name, "--dir", SOLUTIONS)[0]


def watch() -> float:
    work = folder({"four.py": RIGHT})
    screen = pexpect.spawn(str(GRADE), ["watch", str(FOUR)], cwd=work, encoding="utf-8")
    screen.delayafterread = None
    screen.expect("quit")
    saves = iter(range(1000))

    def save() -> float:
        (work / ".draft").write_text(RIGHT if next(saves) % 2 else WRONG)
        start = time.perf_counter()
        (work / ".draft").replace(work / "four.py")
        screen.expect("quit")
        return time.perf_counter() - start

    with screen:
        return starts(save, 21)


def class_of(size: int) -> tuple[Path, Path]:
    files = {f"s{n}/four.py": f"{RIGHT if n % 4 else WRONG}\nNAME = {n}\n" for n in range(size)}
    return folder(files), folder({"four.yaml": FOUR.read_text()})


def class_with_variants() -> tuple[Path, Path]:
    course = folder({"course.yaml": "seed: term"})
    exercise = load_key(
        Course(course), Path(shutil.copy(COURSE.path("exercise3"), course))
    ).exercise
    code, files = (SOLUTIONS / "exercise3.py").read_text(), {}
    formulas = [
        line for line in (SOLUTIONS / "exercise3.txt").read_text().splitlines() if " p" in line
    ]
    for n in range(CLASS):
        variant = variant_for(exercise, f"s{n}")
        given = setting(exercise, variant.values)
        numbers = (
            f"{step.id}: {value_text(given.reference(step.answers['']).value.round(3))}"
            for step in exercise.steps
            if step.kind == "number"
        )
        sheet = "\n".join([variant_line(variant.code, f"s{n}"), *numbers, *formulas, "shift: a"])
        files[f"s{n}/exercise3.txt"] = sheet if n % 4 else sheet.replace("-p_i p_j", "p_i p_j")
        files[f"s{n}/exercise3.py"] = code if n % 4 else code.replace("(p) - ", "(p) + ")
    return folder(files), course


def batch(submissions: Path, course: Path) -> tuple[float, float]:
    return run(GRADE, "batch", submissions, "--course", course, "--out", folder({}) / "out")


def formula_milliseconds() -> float:
    """From text to verdict and diagnosis, each against a key that has not been used yet."""
    times = []
    for line in (ROOT / "tests/data/cases/formulas.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        if not case["reference"].startswith("["):
            variables = {name: {"range": ends} for name, ends in case["variables"].items()}
            step = {"id": "a", "kind": "formula", "prompt": "P", "answer": case["reference"]}
            course = folder(
                {"e.yaml": json.dumps({"title": "T", "variables": variables, "steps": [step]})}
            )
            load_key(Course(course), course / "e.yaml")
            key = load_key(Course(course), course / "e.yaml")
            start = time.perf_counter()
            formula.judge(Paper(key, Variant()), key.exercise.steps[0], case["answer"])
            times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def main() -> None:
    heading("path", "numpy starts", "target")
    names = [name for name in COURSE.paths if name not in TRAINS]
    row("a warm check of `four`", check(FOUR, folder({"four.py": RIGHT}), repeats=31), 1.65)
    spread(
        "a warm check of a bundled exercise, right", {n: check(n, SOLUTIONS) for n in names}, 2.2
    )
    negated, wrong = wrong_answers(-1, 0), wrong_answers(1.37, 7.77)
    spread("the same, every sign wrong", {n: check(n, negated, 1, 5) for n in names}, 3.3)
    spread(
        "the same, wrong in a way that no diagnosis fits",
        {n: check(n, wrong, 1, 5) for n in names},
        3.3,
    )
    spread(
        "the first check, nothing cached",
        {n: starts(lambda n=n: cold(n), 3) for n in COURSE.paths},
        12,
    )
    row("`grade --help`", starts(lambda: run(GRADE, "--help")[0], 15), 1)
    run(GRADE, "--dir", SOLUTIONS)
    row("bare `grade`, all answered", starts(lambda: run(GRADE, "--dir", SOLUTIONS)[0], 15), 2)
    row("watch, from a save to the feedback", watch(), 0.5)
    row(
        "`grade verify` on the course",
        starts(lambda: run(GRADE, "verify", "--course", COURSE.folder)[0], 1),
        500,
    )
    heading("measure", "figure", "target")
    plain, varied = class_of(CLASS), class_with_variants()
    row("a class on `four`, submissions a start", CLASS / starts(lambda: batch(*plain)[0], 5), 10)
    row(
        "a class on exercise3 with variants, submissions a start",
        CLASS / starts(lambda: batch(*varied)[0], 3),
        5,
    )
    row("a scalar formula, median ms", formula_milliseconds(), 5)
    clear_cache()
    row(
        "one check, most MB",
        max(run(GRADE, n, "--dir", wrong, status=1)[1] for n in COURSE.paths),
        100,
    )


if __name__ == "__main__":
    main()
