"""The roster, which maps a platform's identity for a student to the course's own id."""

import re
from pathlib import Path

from grader.errors import GraderError
from grader.key.variant import student_id
from grader.staff.tables import read_records

_PLATFORMS = ("canvas", "moodle", "gradescope", "github", "classroom50")


class Roster:
    """A `student` column. Any other column may hold a platform's id, a login or an email."""

    def __init__(self, path: Path | None) -> None:
        self.students: list[str] = []
        self._by_alias: dict[str, set[str]] = {}
        for record in read_records(path, ["student"]) if path else ():
            if not record["student"]:
                raise GraderError(f"{path}: the row {','.join(record.values())} has no student.")
            self.students.append(record["student"])
            for column, alias in record.items():
                alias = re.sub(r"(?<=\d)\.0+$", "", alias)  # a spreadsheet's idea of an id
                qualified = f"{column}:{alias}"
                for key in [qualified] if column in _PLATFORMS else [qualified, alias]:
                    self._by_alias.setdefault(student_id(key), set()).add(record["student"])

    def find(self, platform: str, *aliases: str) -> str | None:
        """A column named after a platform is for it alone, since bare numbers can collide."""
        for alias in filter(None, aliases):
            for key in (f"{platform or 'student'}:{alias}", alias):
                found = self._by_alias.get(student_id(key), set())
                if len(found) == 1:
                    return next(iter(found))
                if found:
                    raise GraderError(
                        f"In the roster, {alias} could be {' or '.join(sorted(found)[:3])}. "
                        f"Put {platform or 'the platform'}'s ids in a column named "
                        f"{platform or 'student'}."
                    )
        return None
