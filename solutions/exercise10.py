import numpy as np


def gradients(X, Y, W1, W2):
    S = 1 / (1 + np.exp(-X @ W1))
    A = np.hstack([np.ones((len(X), 1)), S])
    E = np.exp(A @ W2)
    P = E / E.sum(axis=1, keepdims=True)
    G = (P - Y) / len(X)
    return X.T @ ((G @ W2[1:].T) * S * (1 - S)), A.T @ G


def numeric_gradient(f, W, h):
    gradient = np.zeros(W.shape)
    for position in np.ndindex(W.shape):
        up, down = W.copy(), W.copy()
        up[position] += h
        down[position] -= h
        gradient[position] = (f(up) - f(down)) / (2 * h)
    return gradient
