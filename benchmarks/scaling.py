"""The usual size of everything, against ten times that."""

import json
from collections.abc import Callable

from paths import CLASS, batch, class_of
from timing import GRADE, clear_cache, folder, heading, row, run

Work = tuple[dict[str, object], str, str]
X = {"x": {"value": 0.3, "range": [-1, 1]}}


def step(label: str, kind: str, answer: str, **more: object) -> dict[str, object]:
    return {"id": label, "kind": kind, "prompt": "P", "answer": answer, **more}


def steps(count: int) -> Work:
    """Each number is worked from the one before. Half of the answers are wrong."""
    define = {"v0": "x"} | {f"v{n + 1}": f"v{n} + x" for n in range(count)}
    listed = [step(f"n{n}", "number", f"v{n + 1}") for n in range(count)]
    listed += [step(f"f{n}", "formula", f"sigmoid({n + 1} x)") for n in range(count)]
    sheet = "".join(
        f"n{n}: {0.3 * (n + 2) + n % 2 * 7.77:.3f}\nf{n}: 1/(1 + e^({(-1) ** n * -(n + 1)} x))\n"
        for n in range(count)
    )
    return {"variables": X, "define": define, "steps": listed}, sheet, ""


def sheet(lines: int) -> Work:
    return (
        {"variables": X, "steps": [step("a", "number", "2x")]},
        "# a note\nstray: text\n" * lines + "a: 1",
        "",
    )


def matrix(side: int) -> Work:
    values = [[(3 * row + 7 * column) % 11 / 10 for column in range(side)] for row in range(side)]
    listed = [step("a", "number", "diff(sum(tanh(A @ A / 100)), A)")]
    return {"variables": {"A": {"value": values}}, "steps": listed}, f"a: {values}", ""


def depth(layers: int) -> Work:
    define = {"h0": "x"} | {f"h{n + 1}": f"tanh(w * h{n} + 0.1)" for n in range(layers)}
    slope = f"diff(h{layers}, w)"
    listed = [step("a", "number", slope), step("f", "function", slope, arguments=["x", "w"])]
    variables = X | {"w": {"value": 0.9, "range": [-1, 1]}}
    return (
        {"variables": variables, "define": define, "steps": listed},
        "a: 77",
        "def f(x, w):\n    return 3.3 * x",
    )


def timed(work: Work) -> list[str]:
    exercise, answers, code = work
    root = folder(
        {"course/e.yaml": json.dumps({"title": "T", **exercise}), "e.txt": answers, "e.py": code}
    )
    clear_cache()
    cold, *warm = (run(GRADE, root / "course/e.yaml", "--dir", root, status=1) for _ in range(4))
    return [f"{cold[0]:.2f} s first, {min(warm)[0]:.2f} s warm, {max(cold[1], warm[0][1]):.0f} MB"]


if __name__ == "__main__":
    heading("what grows", "usual", "ten times")
    sizes: dict[str, tuple[Callable[[int], Work], int]] = {
        "steps: 12, 120": (steps, 6),
        "sheet: 200, 2,000 lines": (sheet, 100),
        "matrix: 6×6, 60×60": (matrix, 6),
        "model: 4, 40 layers": (depth, 4),
    }
    for label, (make, size) in sizes.items():
        row(label, *timed(make(size)), *timed(make(10 * size)))
    classes = (batch(*class_of(size)) for size in (CLASS, 10 * CLASS))
    row("class: 500, 5,000", *(f"{seconds:.1f} s, {peak:.0f} MB" for seconds, peak in classes))
