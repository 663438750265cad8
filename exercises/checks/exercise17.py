"""He initialisation, judged by its statistics, so that any generator passes.

With 20,000 weights or more, each margin is over ten standard errors wide.
"""

import numpy as np

MARGIN = 0.1


def check_init_layer(student, check):
    for n_in, n_out in [(400, 50), (80, 300)]:
        W = draw(student, check, n_in, n_out, seed=1)
        check_spread(check, W)
        check.that(
            np.array_equal(W, draw(student, check, n_in, n_out, seed=1)),
            "Two calls with the same seed gave different weights. Make your generator from seed.",
        )
        check.that(
            not np.array_equal(W, draw(student, check, n_in, n_out, seed=2)),
            "Two different seeds gave the same weights. Make your generator from seed.",
        )


def draw(student, check, n_in, n_out, seed):
    W, b = check.parts(student.init_layer(n_in, n_out, seed), "W", "b")
    W = check.array(W, (n_in, n_out), "W")
    check.that(not check.array(b, (n_out,), "b").any(), "The biases should all start at 0.")
    return W


def check_spread(check, W):
    n_in, n_out = W.shape
    wanted = np.sqrt(2 / n_in)
    spread = W.std()
    check.that(
        np.unique(W, axis=1).shape[1] == n_out,
        "Some units have the same weights as each other. Draw every weight separately.",
    )
    check.that(
        abs(W.mean()) < MARGIN * spread,
        f"Your weights have mean {W.mean():.3g}. Draw from a distribution that is centred on 0.",
    )

    causes = [
        (1, "The draws have not been scaled."),
        (2 / n_in, "Did you pass a variance where a standard deviation belongs?"),
        (np.sqrt(1 / n_in), "What does the ReLU do to the mean square?"),
        (np.sqrt(2 / n_out), "The scale should follow the number of inputs, not of units."),
    ]
    cause = next((text for scale, text in causes if abs(spread / scale - 1) < MARGIN), "")
    check.that(
        abs(spread / wanted - 1) < MARGIN,
        f"For n_in = {n_in} and n_out = {n_out}, your weights have standard deviation "
        f"{spread:.3g}, which is too {'large' if spread > wanted else 'small'}. {cause}".strip(),
    )
