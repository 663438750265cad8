def backward(X, Y, W1, W2, A, P):
    S, V = A[:, 1:], W2[1:]
    G2 = (P - Y) / len(X)
    G1 = (G2 @ V.T) * S * (1 - S)
    return X.T @ G1, A.T @ G2
