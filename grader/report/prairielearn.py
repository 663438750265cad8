"""PrairieLearn's results.json for an external grader."""

from typing import Any

from grader.judge.result import Result
from grader.report.prose import inert
from grader.report.terminal import step_text

# The file may have 1 MB, and JSON may spend six bytes on a character.
_ROOM = 120_000


def results(marked: list[Result]) -> dict[str, Any]:
    steps = [(result.exercise, step) for result in marked for step in result.steps]
    tests = [
        {
            "name": f"{exercise}: {step.id}",
            "points": step.score or 0,
            "max_points": step.max_score,
            "message": step_text(step)[: _ROOM // len(steps)],
        }
        for exercise, step in steps
    ]
    earned, most = sum(r.score or 0 for r in marked), sum(r.max_score for r in marked)
    notes = inert("\n".join(note for result in marked for note in result.notes))
    return {"gradable": True, "score": earned / (most or 1), "output": notes[:5000], "tests": tests}
