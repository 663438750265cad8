"""`grade watch`. It polls: that needs no platform's help, and it sees a save by rename."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.check import draw_check, draw_start
from grader.cli.hint import draw_hint
from grader.cli.keyboard import keyboard
from grader.cli.options import open_workspace, student_options
from grader.errors import GraderError
from grader.report.screen import Screen

if TYPE_CHECKING:
    from grader.judge.result import Result
    from grader.sandbox.launch import Launcher
    from grader.student.workspace import Workspace

POLL_SECONDS = 0.008
# An editor that saves by rename, or by emptying first, leaves no answers there for a moment.
SETTLE_SECONDS = 0.1
KEYS = "h hint   s show   n next   q quit"


@click.command()
@student_options
def watch(exercise: str | None, folder: Path, course: Path | None, student: str | None) -> None:
    """Check again each time you save. Keys: h hint, s show, n next, q quit."""
    from grader.sandbox.launch import launcher

    with launcher(from_self=True) as started, keyboard() as next_key:
        watcher = Watcher(open_workspace(exercise, folder, course, student), started)
        watcher.open()
        while (key := next_key(watcher.pause).lower()) != "q":
            watcher.press(key)


class Watcher:
    def __init__(self, work: Workspace, launcher: Launcher) -> None:
        self.work, self.launcher, self.seen = work, launcher, work.signature
        self.result: Result | None = None
        self.pause = POLL_SECONDS

    def open(self) -> None:
        """Only here are files written. Later, a file that has gone may be an editor at work."""
        from grader.student.starter_files import prepare

        first_time, changes = self.work.is_new, prepare(self.work)
        self._check(self.work.path, changes, first_time=first_time)

    def press(self, key: str) -> None:
        from grader.report.problem import problem_of
        from grader.report.terminal import draw_problem
        from grader.student.workspace import Workspace

        work, screen = self.work, Screen()
        first = next((step.id for step in self.result.open_steps), None) if self.result else None
        try:
            if key == "n":
                paths = work.course.in_order()
                following = paths[
                    (paths.index(work.path) + 1) % len(paths) if work.path in paths else 0
                ]
                self.work = Workspace(work.course, following, work.folder, work.student)
                self.open()
            elif key == "h":
                draw_hint(screen, work, first)
            elif key == "s":
                draw_problem(screen, problem_of(work.paper), [first] if first else [])
            elif self._has_changed():
                self._check(work.path, [], first_time=False)
        except (GraderError, OSError) as error:
            screen.verbatim(str(error), 0, "red")
        if screen.lines:
            screen.lines.insert(0, "")
            screen.show()

    def _has_changed(self) -> bool:
        from grader.student.progress import file_stamps, signature

        work, began = self.work, time.monotonic()
        before, self.seen = (
            self.seen,
            signature(file_stamps(work.course, work.folder), work.name, work.student),
        )
        # In a crowded folder, poll less often and leave the processor to the student.
        self.pause = max(POLL_SECONDS, 10 * (time.monotonic() - began))
        return self.seen != before

    def _check(self, path: Path, changes: list[str], *, first_time: bool) -> None:
        from grader.exercise.course import Course
        from grader.student.workspace import Workspace

        old = self.work
        for _ in range(2):
            self.work = work = Workspace(Course(old.course.folder), path, old.folder, old.student)
            if _file_count(work) >= _file_count(old):
                break
            time.sleep(SETTLE_SECONDS)
        self.seen, screen = work.signature, Screen()
        self.result = work.check(self.launcher, pictures=True)
        if first_time:
            draw_start(screen, work, changes, "save")
            screen.line()
        else:
            draw_check(screen, work, self.result, changes, [])
        state = f"Next: {self.result.open_steps[0].id}." if self.result.open_steps else "All right."
        screen.line(state, "   ", screen.styled(KEYS, "dim"))
        click.clear()
        screen.show()
        work.save()


def _file_count(work: Workspace) -> int:
    sheet, code = work.submission.sheet, work.submission.code
    return bool(getattr(sheet, "answers", sheet)) + bool(getattr(code, "text", code))
