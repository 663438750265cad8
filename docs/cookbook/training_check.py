import numpy as np


def check_fit(student, check):
    # Two discs with a wide gap: a sound method scores near 100% on every draw, and a guess 50%.
    for centres in ([[1, 1], [4, 4]], [[0, 3], [0, -1]]):
        y = check.rng.permutation(np.arange(600) % 2)
        angle, radius = check.rng.uniform(0, 2 * np.pi, 600), check.rng.uniform(0, 1, 600)
        X = np.array(centres)[y] + np.c_[radius * np.cos(angle), radius * np.sin(angle)]

        predict = student.fit(X[:200], y[:200])
        check.that(callable(predict), "Return a function that predicts labels.")
        labels = check.array(predict(X[200:]), (400,), "The predicted labels")
        accuracy = np.mean(labels == y[200:])
        check.that(accuracy >= 0.9, f"You got {accuracy:.1%} of the new rows right, and need 90%.")
