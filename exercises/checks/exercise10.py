"""Central differences, on functions curved enough that one-sided differences disagree."""

import numpy as np


def check_numeric_gradient(student, check):
    for shape, h in [((1, 1), 0.1), ((2, 3), 0.1), ((3, 2), 0.001), ((2, 2), 0.01)]:
        check_case(student, check, check.rng.uniform(0.5, 2, shape), h)


def check_case(student, check, start, h):
    def f(W):
        W = check.array(W, start.shape, "The matrix that you pass to f")
        return float(np.sum(W**3) + np.sum(W) ** 2)

    # For this f, the central difference is the gradient plus h squared.
    central = 3 * start**2 + 2 * start.sum() + h**2
    one_sided = [central + side * h * (3 * start + 1) for side in (1, -1)]

    W = start.copy()
    found = check.array(student.numeric_gradient(f, W, h), start.shape, "The gradient")

    def matches(expected):
        return np.allclose(found, expected, rtol=1e-6, atol=0)

    check.that(
        np.allclose(W, start, rtol=0, atol=1e-9),
        "W has changed. Work on copies, or put each entry back before you move on.",
    )
    check.that(
        found.any(),
        "Every entry is 0. If your raised and lowered matrices are one array, f sees no change.",
    )
    check.that(
        not matches(2 * central),
        "Every entry is twice too large. How far apart are the two values of the weight?",
    )
    check.that(
        not matches(central * h**2),
        "Every entry is too small by a factor of h squared. Python reads / 2 * h as (... / 2) * h.",
    )
    check.that(
        not any(matches(difference / 2) for difference in one_sided),
        "Your two values of the weight are only h apart. One of them is the original value.",
    )
    check.that(not matches(-central), "Every sign is reversed. Which loss is taken from which?")
    check.that(
        not any(map(matches, one_sided)),
        "That difference moves each entry one way only. A central one moves it both ways.",
    )
    check.that(
        matches(central),
        f"With h = {h} and W of shape {start.shape}, these are not the central differences. "
        "Move one entry at a time by the given h, with the others at their original values.",
    )
