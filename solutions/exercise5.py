import numpy as np


def known_misses(happened, lag, now):
    return np.count_nonzero(happened + lag <= now)
