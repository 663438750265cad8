"""`grade quiz`."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.hint import draw_hint
from grader.cli.options import open_workspace, step_option, student_options
from grader.errors import GraderError
from grader.report.screen import Screen

if TYPE_CHECKING:
    from grader.exercise.types import Step
    from grader.judge.paper import Paper
    from grader.judge.result import Result
    from grader.student.workspace import Workspace


@click.command()
@student_options
@step_option
@click.option(
    "--drill", is_flag=True, help="Practise with fresh numbers. The sheet is not touched."
)
def quiz(
    exercise: str | None,
    folder: Path,
    course: Path | None,
    student: str | None,
    step: str | None,
    drill: bool,
) -> int:
    """Answer the written steps at the prompt. Answers are saved to your sheet."""
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 - gives input() arrow keys and history

    work = open_workspace(exercise, folder, course, student)
    return Quiz(work, drill=drill).run([work.step(step).id] if step else [])


class Quiz:
    def __init__(self, work: Workspace, *, drill: bool) -> None:
        from grader.student.starter_files import prepare
        from grader.submission.find import Obstacle

        self.work, self.drill, self.screen = work, drill, Screen()
        self.kinds = work.exercise.written_kinds
        self.practice = ""
        if not drill:
            prepare(work)
            if isinstance(work.submission.sheet, Obstacle):
                raise GraderError(work.submission.sheet.message)
        self.paper = self._fresh_paper() if drill else work.paper

    def _fresh_paper(self) -> Paper:
        from grader.judge.paper import Paper
        from grader.key.variant import variant_for

        if not self.work.exercise.varies:
            self.screen.paragraph(
                "This exercise's numbers do not vary, so they are the usual ones."
            )
        return Paper(self.work.key, variant_for(self.work.exercise, f"drill {os.urandom(8).hex()}"))

    def run(self, only: list[str]) -> int:
        from grader.report.problem import problem_of
        from grader.report.terminal import draw_problem, score_text

        steps = [
            s
            for s in self.work.exercise.steps
            if s.kind != "function" and (not only or s.id in only)
        ]
        if not steps:
            raise GraderError(
                f"There is no written step here. Check code with: grade {self.work.name}"
            )
        ids = [step.id for step in steps]
        status = {step.id: step.status for step in self._result(ids).steps}
        draw_problem(self.screen, problem_of(self.paper)._replace(questions=[]))
        self.screen.line()
        self.screen.paragraph(
            "Type an answer, ? for a hint, nothing to skip, or :q to stop.", colour="dim"
        )
        try:
            for step in steps:
                if only or status[step.id] != "correct":
                    self._ask(step)
        except EOFError:
            self.screen.line()
        result = self._result(ids)
        saved = (
            "Nothing was saved." if self.drill else f"Saved in {self.work.submission.sheet_file}."
        )
        self.screen.line()
        self.screen.paragraph(
            f"{score_text(result.score, result.max_score)} on the written steps. {saved}"
        )
        self.screen.show()
        return result.exit_status

    def _ask(self, step: Step) -> None:
        from grader.judge.result import RIGHT
        from grader.report.problem import question_of
        from grader.report.terminal import draw_question, draw_step

        self.screen.line()
        draw_question(self.screen, question_of(self.paper, step))
        while answer := self._typed(step):
            if answer == "?":
                draw_hint(self.screen, self.work, step.id, self.paper)
                continue
            self._save(step, answer)
            result = self._result([step.id]).steps[0]
            result.where = None
            draw_step(self.screen, result, explain=True)
            if result.status in (*RIGHT, "pending"):
                return

    def _typed(self, step: Step) -> str:
        """One line; or, for a derivation, an essay or an open bracket, lines up to an empty one."""
        self.screen.show()
        lines = [input("> ").strip()]
        if lines[0] == ":q":
            raise EOFError
        while lines[-1] not in ("", "?") and (
            step.kind in ("derivation", "essay")
            or " ".join(lines).count("[") > " ".join(lines).count("]")
        ):
            lines.append(input("  (next line, or Enter to finish) ").strip())
        return "\n".join(lines).strip()

    def _save(self, step: Step, answer: str) -> None:
        from grader.files import write_atomically
        from grader.submission.sheet import with_answer

        if self.drill:
            self.practice = with_answer(self.practice, self.kinds, step.id, answer)
            return
        # Read again, since an editor may have it open. Bytes that are not UTF-8 pass through.
        path = self.work.folder / self.work.submission.sheet_file
        text = path.read_bytes().decode(errors="surrogateescape")
        write_atomically(
            path, with_answer(text, self.kinds, step.id, answer).encode(errors="surrogateescape")
        )
        self.work.submission = self.work.read()

    def _result(self, only: list[str]) -> Result:
        from grader.judge.grade import grade
        from grader.judge.result import for_student
        from grader.submission.find import Submission
        from grader.submission.sheet import read_sheet

        work = self.work
        if self.drill:
            practice = Submission(read_sheet(self.practice, self.kinds))
            return for_student(
                grade(work.key, practice, None, variant=self.paper.variant, only=only)
            )
        return for_student(grade(work.key, work.submission, None, student=work.student, only=only))
