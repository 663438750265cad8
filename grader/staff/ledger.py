"""Every result of a batch so far, in full. It is what lets a run resume, and a rerun skip."""

import contextlib
import sqlite3
from pathlib import Path

import msgspec

from grader.errors import GraderError
from grader.judge.result import Result

_decode = msgspec.json.Decoder(Result).decode


class Ledger:
    def __init__(self, path: Path) -> None:
        try:
            self._open(path)
        except sqlite3.OperationalError as error:
            self._db.close()
            raise GraderError(
                f"{path} cannot be used ({error}). Is another batch writing there?"
            ) from None
        except sqlite3.DatabaseError:  # it is damaged, and holds only what can be graded again
            self._db.close()
            path.unlink()
            self._open(path)

    def _open(self, path: Path) -> None:
        path.touch(0o600)  # it has the feedback on hidden steps
        self._db = sqlite3.connect(path, timeout=2)
        self._db.executescript(
            "pragma locking_mode = exclusive; pragma synchronous = off; begin exclusive;"
            "create table if not exists results"
            " (student, exercise, stamp, work, result, primary key (student, exercise)); commit;"
        )

    def stamps(self, student: str) -> dict[str, str]:
        return dict(
            self._db.execute("select exercise, stamp from results where student = ?", [student])
        )

    def record(self, rows: list[tuple[str, str, str, str, bytes]]) -> None:
        try:
            with self._db:
                self._db.executemany("replace into results values (?, ?, ?, ?, ?)", rows)
        except sqlite3.OperationalError as error:
            raise GraderError(f"The results cannot be saved: {error}.") from None

    def result(self, student: str, exercise: str) -> tuple[Result, str]:
        """With a digest of the work that it is for."""
        query = "select result, work from results where student = ? and exercise = ?"
        stored, work = self._db.execute(query, [student, exercise]).fetchone()
        return _decode(stored), work

    def close(self) -> None:
        with contextlib.suppress(sqlite3.Error):
            self._db.close()
