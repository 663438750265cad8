import numpy as np


def standardise(train, new):
    return (new - train.mean(axis=0)) / train.std(axis=0)


def stratified_batches(labels, count, seed):
    rng = np.random.default_rng(seed)
    by_class = [rng.permutation(np.flatnonzero(labels == c)) for c in np.unique(labels)]
    deck = np.concatenate(by_class)
    return [deck[start::count] for start in range(count)]
