"""Bare `grade`: the course, with progress and what to do next."""

import contextlib
from pathlib import Path

import click
import msgspec

from grader.exercise.course import Course
from grader.report.prose import plain
from grader.report.screen import Screen
from grader.student.progress import Progress, file_stamps, load_progress, save_progress, signature

BAR = 10


def overview(folder: Path, chosen: Path | None, student: str | None, *, as_json: bool) -> int:
    course = Course.find(chosen)
    rows = _current(course, folder, student)
    if as_json:
        fields = ("title", "score", "max_score", "started", "done")
        listed = [
            {"exercise": name} | {f: getattr(row, f) for f in fields} for name, row in rows.items()
        ]
        click.echo(
            msgspec.json.encode({"format": 1, "title": course.settings.title, "exercises": listed})
        )
    else:
        _draw(Screen(), course.settings.title or course.folder.name, rows)
    return 0


def _current(course: Course, folder: Path, student: str | None) -> dict[str, Progress]:
    """Only what was saved since its last check is checked again."""
    stamps, rows = file_stamps(course, folder), {}
    files = " ".join(path.name.lower() for path in folder.iterdir()) if folder.is_dir() else ""
    with contextlib.ExitStack() as stack:
        started = None
        for path in course.in_order():
            row, now = load_progress(folder, path), signature(stamps, path.stem, student)
            if row.checked != now and path.stem.lower() in files:
                from grader.sandbox.launch import launcher
                from grader.student.workspace import Workspace

                started = started or stack.enter_context(launcher())
                work = Workspace(course, path, folder, student)
                work.check(started)
                row = work.progress
                work.save()
            elif row.checked != now:
                from grader.exercise.document import title_of

                row = Progress(now, title_of(path), explained=row.explained, hints=row.hints)
                save_progress(folder, path, row)
            rows[path.stem] = row
    return rows


def _draw(screen: Screen, title: str, rows: dict[str, Progress]) -> None:
    done = sum(row.done for row in rows.values())
    screen.across(screen.styled(plain(title), bold=True), f"{done} of {len(rows)} done")
    screen.line()
    column = max(map(len, rows))
    for name, row in rows.items():
        mark, colour = (
            ("✓", "green") if row.done else ("◐", "yellow") if row.started else ("·", "dim")
        )
        filled = int(BAR * (row.score or 0) / (row.max_score or 1))
        bar = ("█" * filled + "░" * (BAR - filled)) * (screen.width >= 70)
        score = f"{bar} {round(row.score or 0, 1):>4g} / {row.max_score:<2g}" * row.started
        label, room = f" {name.ljust(column)}  {plain(row.title)}", screen.width - len(score) - 5
        label = label if len(label) <= room else f"{label[: room - 1]}…"
        screen.across(
            f"  {screen.styled(mark, colour)}{screen.styled(label)}", screen.styled(score, colour)
        )
    screen.line()
    waiting = [name for name, row in rows.items() if not row.done]
    following = min(waiting, key=lambda name: not rows[name].started, default=None)
    screen.paragraph(f"Next:  grade {following}" if following else "Everything is done.")
    screen.show()
