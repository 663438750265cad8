import numpy as np


def update(w, b, x, t, r):
    y = 1 if w @ x + b > 0 else 0
    return w + r * (t - y) * x, b + r * (t - y)


def train_digits(X, T):
    W = np.zeros((X.shape[1], T.shape[1]))
    b = np.zeros(T.shape[1])
    wrong = True
    while wrong:
        wrong = False
        for x, t in zip(X, T, strict=True):
            error = t - (x @ W + b > 0)
            W += np.outer(x, error)
            b += error
            wrong = wrong or error.any()
    return W, b
