def gradients(params, X, Y):
    error = (X @ params["W"] + params["b"] - Y) / len(X)
    return {"W": X.T @ error, "b": error.sum(axis=0)}
