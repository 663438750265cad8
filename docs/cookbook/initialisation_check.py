import numpy as np


def check_weights(student, check):
    for shape in [(400, 50), (100, 200)]:  # Unequal sides tell fan_in from fan_out.
        W = check.array(student.he_weights(*shape), shape, "The weights")
        scale = np.sqrt(2 / shape[0])
        check.that(np.abs(W).max() < 10 * scale, "Some weights are far too large.")
        check.that(np.unique(W).size > W.size / 2, "Draw each weight separately.")

        # Seven standard errors: normal or uniform draws miss either with probability < 1e-10.
        z = W / scale
        check.that(abs(z.mean()) < 7 / np.sqrt(z.size), f"The mean is {W.mean():.2g}, not 0.")
        check.that(
            abs(z.var() - 1) < 7 * np.sqrt(2 / z.size),
            f"For shape {shape}, the variance is {z.var():.2g} times what it should be.",
        )
