import numpy as np

EPSILON = 0.001


def normalise(X):
    s = np.sqrt(X.var(axis=0) + EPSILON)
    return (X - X.mean(axis=0)) / s, s


def forward(X, gammas, betas):
    Z, _ = normalise(X)
    return gammas * Z + betas


def backward(X, gammas, G):
    Z, s = normalise(X)
    dX = gammas / s * (G - G.mean(axis=0) - Z * (G * Z).mean(axis=0))
    return dX, (G * Z).sum(axis=0), G.sum(axis=0)
