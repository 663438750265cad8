import numpy as np


def check_dropout(student, check):
    x = check.rng.uniform(1, 2, (200, 200))  # No zeros, so a zero in the output was dropped.
    for p in (0.2, 0.7):
        out, again = (
            check.array(student.dropout(x.copy(), p), x.shape, "The output") for _ in "12"
        )
        dropped = out == 0
        check.close(out, np.where(dropped, 0, x / (1 - p)), "The output, given what you dropped,")

        # Hoeffding: a share of 20,000 or more trials is off by 0.025 with probability < 3e-11.
        share = dropped.mean()
        check.that(abs(share - p) < 0.025, f"With p = {p}, you dropped {share:.0%} of the entries.")
        for both, what in [
            (dropped[::2] & dropped[1::2], "row"),
            (dropped[:, ::2] & dropped[:, 1::2], "column"),
            (dropped & (again == 0), "call"),
        ]:
            check.that(abs(both.mean() - p**2) < 0.025, f"Each {what} needs its own random mask.")
