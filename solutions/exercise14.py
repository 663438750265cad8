def gradients(X, y, v, b):
    errors = X @ v + b - y
    return 2 * X.T @ errors / len(y), 2 * errors.mean()
