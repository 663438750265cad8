import numpy as np


def fit(X, y):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(500):
        error = 1 / (1 + np.exp(-(X @ w + b))) - y
        w -= 0.5 * X.T @ error / len(y)
        b -= 0.5 * error.mean()
    return lambda rows: (rows @ w + b > 0).astype(int)
