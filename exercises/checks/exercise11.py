"""Training runs, judged by accuracy on held-out images.

Two right programs can end with very different weights, so only a threshold is fair. The prompt's
recipe scores about 0.98, and a network with one useful hidden unit about 0.8.
"""

import numpy as np

THRESHOLD = 0.9

# The dark pixels of each kind of image: top left, top right, bottom left, bottom right.
KINDS = [
    [(0, 1, 1, 1)],
    [(1, 0, 1, 1)],
    [(0, 0, 1, 1), (1, 1, 1, 1)],
    [pattern for pattern in np.ndindex(2, 2, 2, 2) if pattern[2:] != (1, 1)],
]


def check_train(student, check):
    check_training(student.train, check, class_of_kind=np.array([0, 0, 1, 1]))


def check_train_four(student, check):
    check_training(student.train_four, check, class_of_kind=np.arange(4))


def check_training(train, check, class_of_kind):
    classes = int(class_of_kind.max()) + 1
    X, kinds = images(check.rng, 200)
    X_held, kinds_held = images(check.rng, 1000)
    labels = class_of_kind[kinds]

    W1, W2 = check.parts(train(X.copy(), np.eye(classes)[labels]), "W1", "W2")
    check.that(
        isinstance(W1, np.ndarray) and W1.ndim == 2,
        "W1 should be a numpy matrix with 5 rows, and a column for each hidden unit.",
    )
    check.that(
        W1.dtype.kind != "f" or np.isfinite(W1).all(),
        "Training blew up: W1 holds nan or inf. Check the sign of the step, the factor 1/N and "
        "the axis of the softmax. Print the loss as you train to see where it starts to climb.",
    )
    hidden = W1.shape[1]
    W1 = check.array(W1, (5, hidden), "W1")
    W2 = check.array(W2, (hidden + 1, classes), "W2")

    seen = accuracy(X, labels, W1, W2)
    check.that(
        seen >= THRESHOLD or accuracy(X, labels, W1, np.roll(W2, 1, axis=0)) < THRESHOLD,
        "These weights work only if the last row of W2 holds the biases. It must be the first "
        "row, so put the column of ones in front of S.",
    )
    held = accuracy(X_held, class_of_kind[kinds_held], W1, W2)
    check.that(
        held >= THRESHOLD,
        f"Accuracy is {seen:.3f} on the training images and {held:.3f} on the others, where it "
        f"must reach {THRESHOLD}. {advice(seen, classes, W1)}",
    )


def advice(seen, classes, W1):
    if W1.shape[1] < 3:
        return "Try more hidden units."
    if np.allclose(W1, W1[:, :1]):
        return "Your hidden units all have the same weights. Did they start out different?"
    if seen < 1 / classes + 0.1:
        return (
            "That is little better than guessing. Check the sign of the step, the factor 1/N, "
            "and that you return the updated weights."
        )
    if seen < 0.95:
        return (
            "Training has not got far enough. Check the gradient for W1 and the factor 1/N. "
            "If the loss is still falling, take more steps or longer ones."
        )
    return "The network fits its training images but misses the rule. Try smaller starting weights."


def images(rng, count):
    """Rows of a 1 and four scaled pixels, and each row's kind. The kinds are equally common."""
    kinds = rng.permutation(count) % len(KINDS)
    dark = np.array([KINDS[kind][rng.randint(len(KINDS[kind]))] for kind in kinds])
    pixels = 160 * dark + rng.randint(0, 96, dark.shape)
    return np.column_stack([np.ones(count), pixels / 127.5 - 1]), kinds


def accuracy(X, labels, W1, W2):
    # A run that diverged returns huge weights, and must still get a verdict.
    with np.errstate(all="ignore"):
        scores = W2[0] + (1 / (1 + np.exp(-X @ W1))) @ W2[1:]
    return float(np.mean(scores.argmax(axis=1) == labels))
