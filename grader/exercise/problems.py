"""Authoring errors, gathered so that all of a file's come at once."""

from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError

# The keys and list positions that lead to a value, such as ("steps", 2, "answer").
Place = tuple[str | int, ...]


class Problem(NamedTuple):
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class AuthoringError(GraderError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class Problems:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines: dict[Place, int] = {(): 1}
        self.found: list[Problem] = []

    def line(self, place: Place) -> int:
        return self.lines.get(place) or self.line(place[:-1])

    def add(self, place: Place | int, message: str) -> None:
        line = place if isinstance(place, int) else self.line(place)
        self.found.append(Problem(str(self.path), line, message))

    def raise_any(self) -> None:
        if self.found:
            raise AuthoringError(sorted(set(self.found)))
