"""Saying which entries of a vector or matrix are wrong."""

from typing import Any

import numpy as np

from grader.files import digest
from grader.judge.result import Entries
from grader.maths.evaluate import describe_shape

MAX_SIDE = 8
MAX_NAMED = 4


def name_wrong_entries(right: Any) -> str:
    """Empty for a single number."""
    if right.size < 2 or right.all():
        return ""
    if not right.any():
        return "It is wrong in every entry."
    if right.ndim == 2 and len(right) == len(right.T) > 1:
        diagonal = np.eye(len(right), dtype=bool)
        if (right == diagonal).all():
            return "The diagonal is right, and every other entry is not."
        if (right != diagonal).all():
            return "Only the diagonal is wrong."
    wrong = np.argwhere(~right) + 1
    places = [_place(each) for each in wrong[:MAX_NAMED]]
    more = f"; and {len(wrong) - MAX_NAMED} more" * (len(wrong) > MAX_NAMED)
    return f"Wrong: {'; '.join(places)}{more}. The rest is right."


def _place(position: Any) -> str:
    if len(position) == 2:
        return f"row {position[0]}, column {position[1]}"
    return f"entry {position[0] if len(position) == 1 else tuple(position.tolist())}"


def entries_of(values: Any, right: Any, part: str = "") -> Entries | None:
    if values.ndim > 2 or max(values.shape, default=1) > MAX_SIDE or not values.size:
        return None
    rows = [[f"{entry + 0:.6g}" for entry in row] for row in np.atleast_2d(values).tolist()]
    return Entries(rows, np.atleast_2d(right).tolist(), f"your {part}" if part else "yours")


def shape_mismatch(got: tuple[int, ...], wanted: tuple[int, ...], subject: str = "This") -> str:
    # The length of a vector or matrix can itself be what was asked, so it is not stated.
    kind = (
        ["a single number", "a vector", "a matrix"][len(wanted)] if len(wanted) < 3 else "an array"
    )
    other = "of another size" if len(got) == len(wanted) else ""
    return f"{subject} is {describe_shape(got)}, and the answer is {kind} {other}".strip() + "."


def fingerprint(*values: Any) -> str:
    text = (f"{np.shape(each)} {[f'{x + 0:.7g}' for x in np.ravel(each)[:200]]}" for each in values)
    return digest(*text)[:12]
