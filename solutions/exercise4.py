import numpy as np


def precision_at_k(scores, labels, k):
    highest = np.argsort(scores)[::-1][:k]
    return labels[highest].mean()
