import numpy as np

SHAPE = (200, 100)
# By Hoeffding's bound, a fair share of 20,000 draws strays this far with probability below 1e-15.
MARGIN = 0.03


def check_dropout(student, check):
    H = check.rng.uniform(0.5, 3, SHAPE) * check.rng.choice([-1, 1], SHAPE)

    def run(p, training, seed):
        given = H.copy()
        result = student.dropout(given, p, training, seed)
        check.that(np.array_equal(given, H), "You changed `H` itself. Return a new array.")
        return check.array(result, SHAPE, "The result")

    check.that(
        np.allclose(run(0.3, False, 0), H),
        "When `training` is false, nothing should be dropped or scaled.",
    )
    for seed, p in enumerate([0.2, 0.5, 0.75]):
        result = run(p, True, seed)
        kept = result != 0
        share = 1 - kept.mean()
        dropped = f"With p = {p}, you dropped {share:.0%} of the entries."
        if abs(share - p) > MARGIN and abs(share - (1 - p)) <= MARGIN:
            check.that(False, f"{dropped} `p` is the probability of dropping, not of keeping.")
        check.that(
            not (kept == kept[0]).all() or share in (0, 1),
            "Every row lost the same units. Draw for each entry, not once for each column.",
        )
        check.that(
            not (kept == kept[:, :1]).all() or share in (0, 1),
            "You dropped whole rows. Draw for each entry, not once for each row.",
        )
        check.that(abs(share - p) <= MARGIN, f"{dropped} It should be close to {p:.0%}.")
        factors = result[kept] / H[kept]
        check.that(
            not np.allclose(factors, 1),
            "You drop the right share of entries, but do not scale those that are kept.",
        )
        check.that(
            np.allclose(factors, 1 / (1 - p)),
            f"With p = {p}, a kept entry was multiplied by "
            f"{factors[np.argmax(np.abs(factors - 1 / (1 - p)))]:.6g}. "
            "That does not leave its expected value unchanged.",
        )
    check.that(
        np.allclose(run(0.0, True, 0), H), "With p = 0, every entry should be kept as it is."
    )

    first, again, other = (run(0.5, True, seed) for seed in (1, 1, 2))
    check.that(np.array_equal(first, again), "One seed gave two masks. Draw only from that seed.")
    check.that(not np.array_equal(first, other), "Two seeds gave the same mask. Use `seed`.")
