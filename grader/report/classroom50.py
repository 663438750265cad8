"""Classroom 50's result.json."""

from collections.abc import Mapping
from datetime import datetime, timezone
from typing import Any

from grader.errors import GraderError
from grader.judge.result import RIGHT, Result
from grader.report.terminal import step_text

# Its scores are whole numbers, and partial credit is not.
UNITS_PER_POINT = 100


def results(marked: list[Result], environment: Mapping[str, str]) -> dict[str, Any]:
    tests: list[dict[str, Any]] = [
        {
            "test-name": f"{result.exercise}: {step.id}",
            "passed": step.status in RIGHT,
            "score": round((step.score or 0) * UNITS_PER_POINT),
            "max-score": round(step.max_score * UNITS_PER_POINT),
            "message": step_text(step),
        }
        for result in marked
        for step in result.steps
        if step.status != "pending"
    ]
    try:
        identity = {
            "classroom": environment["CLASSROOM"],
            "assignment": environment["ASSIGNMENT"],
            "assignment_type": environment.get("ASSIGNMENT_TYPE", "individual"),
            "owner": environment["OWNER"],
            "submission": environment["SUBMISSION_TAG"],
            "commit": environment["COMMIT_URL"],
            "release": environment["RELEASE_URL"],
            "review": environment.get("REVIEW_URL") or environment["COMMIT_URL"],
        }
    except KeyError as missing:
        raise GraderError(f"{missing.args[0]} is not set. Classroom 50's runner sets it.") from None
    return {
        "schema": "classroom50/result/v1",
        **identity,
        "datetime": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        **{total: sum(test[total] for test in tests) for total in ("score", "max-score")},
        "tests": tests,
    }
