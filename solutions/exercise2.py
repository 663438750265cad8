import numpy as np


def bce_gradient(X, labels, weights, b):
    p = 1 / (1 + np.exp(-(X @ weights + b)))
    errors = p - labels
    return X.T @ errors / len(labels), errors.mean()
