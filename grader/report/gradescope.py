"""Gradescope's results.json."""

from typing import Any

from grader.judge.result import RIGHT, Result
from grader.report.prose import inert
from grader.report.terminal import step_text


def results(marked: list[Result]) -> dict[str, Any]:
    tests = []
    for number, result in enumerate(marked, 1):
        for at, step in enumerate(result.steps, 1):
            test: dict[str, Any] = {
                "name": f"{result.exercise}: {step.id}",
                "number": f"{number}.{at}",
                "output": step_text(step),
                "output_format": "text",
                "visibility": "after_published" if step.hidden else "visible",
            }
            if step.score is not None:
                status = "passed" if step.status in RIGHT else "failed"
                test |= {"score": step.score, "max_score": step.max_score, "status": status}
            tests.append(test)
    return {
        "score": sum(result.score or 0 for result in marked),
        "output": inert("\n".join(note for result in marked for note in result.notes)),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
