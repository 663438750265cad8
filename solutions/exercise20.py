import numpy as np


def dropout(H, p, training, seed):
    if not training:
        return H
    mask = np.random.default_rng(seed).random(H.shape) >= p
    return H * mask / (1 - p)
