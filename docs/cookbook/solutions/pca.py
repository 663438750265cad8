import numpy as np


def components(X, k):
    return np.linalg.svd(X - X.mean(axis=0), full_matrices=False)[2][:k]
