"""GitHub Actions: a step summary, annotations, and a log that cannot pose as a command."""

import os
import re

from grader.judge.result import Result
from grader.report.prose import inert
from grader.report.screen import Screen
from grader.report.terminal import draw_result

MAX_ANNOTATIONS = 10
# A summary may have 1 MiB.
MAX_SUMMARY_CHARACTERS = 200_000


def _text(result: Result) -> str:
    screen = Screen(100, colour=False)
    draw_result(screen, result)
    return screen.text


def summary(marked: list[Result]) -> str:
    """In a fence longer than any run of backticks inside, so that it all stays text."""
    text = "\n\n".join(map(_text, marked))[:MAX_SUMMARY_CHARACTERS]
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 3)
    earned, most = sum(r.score or 0 for r in marked), sum(r.max_score for r in marked)
    return f"## {earned:g} / {most:g}\n\n{fence}text\n{text}\n{fence}\n"


def _escaped(text: str, also: str = "") -> str:
    return "".join(f"%{ord(c):02X}" if c in f"%\r\n{also}" else c for c in inert(text))


def log(marked: list[Result]) -> str:
    token = os.urandom(16).hex()
    lines = [f"::stop-commands::{token}", *map(_text, marked), f"::{token}::"]
    steps = [step for result in marked for step in result.open_steps if step.status != "unanswered"]
    for step in steps[:MAX_ANNOTATIONS]:
        place = re.fullmatch(r"([^,]+):(\d+)", step.where or "")
        properties = ({"file": place[1], "line": place[2]} if place else {}) | {"title": step.id}
        listed = ",".join(f"{key}={_escaped(value, ':,')}" for key, value in properties.items())
        lines.append(f"::error {listed}::{_escaped(step.feedback or step.status)}")
    return "\n".join(lines)
