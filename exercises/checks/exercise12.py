"""Many networks compute XOR, so the student's numbers are run and not compared."""

import numpy as np


def check_xor_network(student, check):
    W, thetas, v, theta = check.parts(student.xor_network(), "W", "thetas", "v", "theta")
    W = check.array(W, (2, 2), "W")
    thetas = check.array(thetas, (2,), "thetas")
    v = check.array(v, (2,), "v")
    theta = check.array(theta, (), "theta")

    for x1, x2 in np.ndindex(2, 2):
        hidden = (np.array([x1, x2]) @ W >= thetas).astype(int)
        total = hidden @ v
        lit = total >= theta
        check.that(
            lit == (x1 != x2),
            f"For the input ({x1}, {x2}), your hidden units give ({hidden[0]}, {hidden[1]}). "
            f"The output unit's sum is {total:g} and its threshold is {float(theta):g}, "
            f"so the lamp is {'lit' if lit else 'dark'}. It should be {'dark' if lit else 'lit'}.",
        )
