import numpy as np


def dead_share(X, W, c):
    return np.all(X @ W + c <= 0, axis=0).mean()


def leaky_backward(X, w, b, alpha, g):
    dz = g * np.where(X @ w + b > 0, 1, alpha)
    return X.T @ dz, dz.sum()
