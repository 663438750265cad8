import numpy as np


def forward(X, W1, W2):
    S = 1 / (1 + np.exp(-X @ W1))
    A = np.hstack([np.ones((len(X), 1)), S])
    E = np.exp(A @ W2)
    return S, A, E / E.sum(axis=1, keepdims=True)


def predict(X, W1, W2):
    return forward(X, W1, W2)[2]


def train(X, Y):
    rng = np.random.default_rng(0)
    W1 = rng.normal(0, 0.5, (5, 8))
    W2 = rng.normal(0, 0.5, (9, Y.shape[1]))
    learning_rate = 1
    for _ in range(2000):
        S, A, P = forward(X, W1, W2)
        G = (P - Y) / len(X)
        dW1 = X.T @ ((G @ W2[1:].T) * S * (1 - S))
        dW2 = A.T @ G
        W1 -= learning_rate * dW1
        W2 -= learning_rate * dW2
    return W1, W2


def train_four(X, Y):
    return train(X, Y)
