"""Perceptrons for 5x5 digits. The order of the rows is free, so many sets of weights pass."""

import numpy as np

DIGITS = [
    "##### #...# #...# #...# #####",
    "..#.. .##.. ..#.. ..#.. .###.",
    "##### ....# ##### #.... #####",
    "##### ....# ##### ....# #####",
    "#...# #...# ##### ....# ....#",
    "##### #.... ##### ....# #####",
    "##### #.... ##### #...# #####",
    "##### ....# ...#. ..#.. ..#..",
    "##### #...# ##### #...# #####",
    "##### #...# ##### ....# #####",
]


def check_train_digits(student, check):
    for digits in ([3, 8, 9], [7, 1, 4, 1, 7], list(range(10))):
        units = sorted(set(digits))
        X = np.array([pixels(digit) for digit in digits])
        T = np.equal.outer(digits, units).astype(float)

        W, b = check.parts(student.train_digits(X.copy(), T.copy()), "W", "b")
        W = check.array(W, (25, len(units)), "W")
        b = check.array(b, (len(units),), "b")

        for digit, scores in zip(digits, X @ W + b, strict=True):
            firing = [unit for unit, score in zip(units, scores, strict=True) if score > 0]
            check.that(
                firing == [digit],
                f"After training on the digits {listed(digits)}, the units that fire on {digit} "
                f"are: {listed(firing)}. Only its own should. {advice(scores)}",
            )

        check.that(
            reachable(X, W, b),
            "These weights fit the digits, but the rule cannot reach them. Start from zeros, and "
            "change a unit's bias whenever you change its weights.",
        )


def reachable(X, W, b):
    """In any order, each update adds a multiple of (x, 1) to a unit's weights and bias."""
    updates = np.column_stack([X, np.ones(len(X))]).T
    units = np.vstack([W, b])
    counts = np.linalg.lstsq(updates, units, rcond=None)[0]
    return np.allclose(updates @ counts, units, rtol=0, atol=1e-4)


def advice(scores):
    if (scores == 0).any():
        return "A score of exactly 0 does not fire. Stop only after a whole pass with no error."
    return "Update the biases too, and stop only after a whole pass with no error."


def pixels(digit):
    return [float(mark == "#") for mark in DIGITS[digit].replace(" ", "")]


def listed(numbers):
    return ", ".join(map(str, numbers)) or "none"
