import numpy as np


def pca(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return Vt[:k].T, np.sum(s[:k] ** 2) / np.sum(s**2)
