import numpy as np


def check_gradient(student, check):
    weights = check.rng.uniform(1, 2, 3)

    def f(x):
        # This runs in the grader, on whatever the student passes.
        return float(np.sin(weights @ check.array(x, (3,), "The argument that you gave f")))

    for h in (0.1, 0.01):  # Steps this large tell central differences from one-sided ones.
        x = check.rng.uniform(-1, 1, 3)
        expected = np.array([f(x + step) - f(x - step) for step in h * np.eye(3)]) / (2 * h)
        check.close(student.numerical_gradient(f, x, h), expected, f"The gradient with h = {h}")
