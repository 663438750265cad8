import numpy as np


def squared_distances(points):
    return np.sum((points[:, None] - points[None, :]) ** 2, axis=2)


def data_affinities(X, s):
    weights = np.exp(-squared_distances(X) / (2 * s[:, None] ** 2))
    np.fill_diagonal(weights, 0)
    picks = weights / weights.sum(axis=1, keepdims=True)
    return (picks + picks.T) / (2 * len(X))


def map_affinities(Y):
    weights = 1 / (1 + squared_distances(Y))
    np.fill_diagonal(weights, 0)
    return weights / weights.sum()
