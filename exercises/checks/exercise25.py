import numpy as np


def slopes(w, u, h0, x, y):
    """Return the loss's slopes in w and u, and the last hour's share of them."""
    state, carried = h0, np.zeros(2)
    for value in x:
        before, state = state, np.tanh(w * state + u * value)
        direct = (1 - state**2) * np.array([before, value])
        carried = direct + (1 - state**2) * w * carried
    return (state - y) * carried, (state - y) * direct


def check_gradients(student, check):
    for length in [1, 1, 2, 2, 3, 3, 5, 8, 12]:
        w, u, h0, y = (
            round(check.rng.uniform(0.2, high) * check.rng.choice([-1, 1]), 2)
            for high in (1.5, 0.9, 0.9, 0.9)
        )
        w, u, h0, y = float(w), float(u), float(h0), float(y)
        x = check.rng.uniform(-1.5, 1.5, length).round(1)
        call = f"gradients({w}, {u}, {h0}, np.array({x.tolist()}), {y})"
        dw, du = check.parts(student.gradients(w, u, h0, x.copy(), y), "dw", "du")
        found = np.array([check.array(dw, (), "`dw`"), check.array(du, (), "`du`")])
        expected, last_hour = slopes(w, u, h0, x, y)
        if not np.allclose(found, expected):
            check.that(
                not np.allclose(found, last_hour),
                f"{call} gives only the last hour's terms. Every hour uses both weights.",
            )
            check.that(
                not np.allclose(found, expected[::-1]),
                "Your two slopes are swapped. Return `dw` first.",
            )
            check.that(
                length == 1,
                f"One input works, but {call} is wrong. Check how the slope passes from a state "
                "to the one before it, and that each hour adds to the totals.",
            )
        check.close(found[0], expected[0], f"`dw` from {call}")
        check.close(found[1], expected[1], f"`du` from {call}")
