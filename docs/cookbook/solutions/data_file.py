import numpy as np


def mean_height(tray):
    table = np.genfromtxt("seedlings.csv", delimiter=",", names=True, dtype=["U10", float])
    return np.nanmean(table["height"][table["tray"] == tray])
