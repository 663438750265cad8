import numpy as np


def check_components(student, check):
    for rows, width, k in [(20, 3, 1), (30, 5, 2), (12, 4, 4)]:
        # Build the data from the answer. Each spread is half the last, so no directions tie.
        directions = np.linalg.qr(check.rng.normal(size=(width, width)))[0]
        noise = check.rng.normal(size=(rows, width))
        scores = np.linalg.qr(noise - noise.mean(axis=0))[0] * 0.5 ** np.arange(width)
        X = scores @ directions + check.rng.uniform(1, 3, width)

        found = check.array(student.components(X, k), (k, width), "The directions")
        for number, (row, expected) in enumerate(zip(found, directions[:k], strict=True), start=1):
            largest = np.abs(expected).argmax()
            sign = -1 if row[largest] * expected[largest] < 0 else 1
            check.close(row, sign * expected, f"Direction {number}")
