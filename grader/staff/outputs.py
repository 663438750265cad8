"""Writing a batch's files, one student at a time."""

import re
from itertools import islice
from pathlib import Path

from grader.files import atomic_writer, digest, write_atomically
from grader.judge.paper import Paper
from grader.judge.result import FOR_STAFF, Result, for_student, to_json
from grader.key.types import Key
from grader.key.variant import variant_for
from grader.report import junit
from grader.report.html import class_page, feedback_page
from grader.report.prose import inert
from grader.report.tally import Tally
from grader.staff.gradebooks import Grades, Worksheet, write_canvas, write_grades
from grader.staff.ledger import Ledger
from grader.staff.marks import Marks
from grader.submission.download import HandIn
from grader.submission.find import NOT_READ


def folder_name(student: str) -> str:
    """The id itself, unless some file system could not hold it."""
    safe = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]|^\.|[. ]$', "_", student)[:80]
    return student if safe == student else f"{safe}-{digest(student)[:6]}"


class Outputs:
    """Reads what staff supply at once, so that a fault in it shows before any grading."""

    def __init__(self, out: Path, title: str, worksheet: Path | None, *, pages: bool) -> None:
        self.out, self.title, self.pages = out, title, pages
        self.worksheet = Worksheet(worksheet) if worksheet else None
        Marks(out / "marks.csv")  # read again at the end, since staff may be typing in it meanwhile

    def write(
        self,
        keys: list[Key],
        students: dict[str, HandIn | None],
        ledger: Ledger,
        notices: list[str],
    ) -> list[Grades]:
        out, marks = self.out, Marks(self.out / "marks.csv")
        tally, rows = Tally(), []
        with atomic_writer(out / "junit.xml") as xml:
            xml.write(junit.OPENING.encode())
            for student, hand_in in students.items():
                results = []
                for key in keys:
                    result, work = ledger.result(student, key.exercise.name)
                    marks.merge(result, work)
                    results.append(result)
                failed = any(each.score is None for each in results)
                rows.append(Grades(student, hand_in, [*map(_final_score, results)], failed))
                tally.add(student, results, rows[-1].total)
                notices += _notices(student, hand_in, results)
                shown = [for_student(each) for each in results]
                self._write_own(student, keys, shown)
                xml.write("".join(map(junit.suite, shown)).encode())
            xml.write(junit.CLOSING.encode())
        marks.save()
        if any(each and each.platform == "canvas" for each in students.values()):
            write_canvas(out / "canvas.csv", self.title, tally.max_score, rows)
        if self.worksheet:
            notices += self.worksheet.write(out / "moodle.csv", tally.max_score, rows)
        write_atomically(out / "notices.txt", "".join(f"{inert(each)}\n" for each in notices))
        write_atomically(out / "report.html", class_page(self.title, tally, notices))
        write_grades(out / "grades.csv", [key.exercise.name for key in keys], rows)
        return rows

    def _write_own(self, student: str, keys: list[Key], results: list[Result]) -> None:
        folder = self.out / "results" / folder_name(student)
        for result in results:
            write_atomically(folder / f"{result.exercise}.json", to_json(result))
        if self.pages:
            papers = [
                Paper(key, variant_for(key.exercise, student if result.variant else None))
                for key, result in zip(keys, results, strict=True)
            ]
            write_atomically(
                folder / "feedback.html", feedback_page(list(zip(papers, results, strict=True)))
            )


def _final_score(result: Result) -> float | None:
    return None if any(step.score is None for step in result.steps) else result.score


def _notices(student: str, hand_in: HandIn | None, results: list[Result]) -> list[str]:
    steps = [(result.exercise, step) for result in results for step in result.steps]
    if not hand_in:
        return [f"{student} handed in nothing."]
    if all(step.status == "unanswered" for _, step in steps):
        files = ", ".join(islice(hand_in.files(), 6)) or "a folder with no regular files"
        return [f"{student} gets 0: no answers were found in {files}."]
    held = [
        (name, step) for name, step in steps if step.score is None and step.feedback != FOR_STAFF
    ]
    unread = (note for result in results for note in result.notes if note.startswith(NOT_READ))
    lines = [f"{student}, {name}: {step.feedback}" for name, step in held]
    return list(dict.fromkeys([*lines, *(f"{student}: {note}" for note in unread)]))
