import numpy as np


def draw(rng, rows, columns):
    """Return data with known components, and singular values that are well apart."""
    noise = rng.normal(size=(rows, columns))
    left, _ = np.linalg.qr(noise - noise.mean(axis=0))
    right, _ = np.linalg.qr(rng.normal(size=(columns, columns)))
    singular = 10 * np.cumprod(rng.uniform(0.4, 0.8, columns))
    return (left * singular) @ right.T + rng.uniform(2, 9, columns), right, singular


def same_directions(found, expected):
    signs = np.sign(np.sum(found * expected, axis=0))
    return np.allclose(found * signs, expected, atol=1e-6)


def check_pca(student, check):
    for rows, columns, k in [(8, 3, 2), (6, 2, 1), (12, 5, 3), (7, 4, 4), (9, 4, 1), (4, 1, 1)]:
        X, right, singular = draw(check.rng, rows, columns)
        case = f"With X of shape ({rows}, {columns}) and k = {k}"
        components, retained = check.parts(student.pca(X.copy(), k), "components", "retained")
        components = check.array(components, (columns, k), f"{case}, `components`")
        retained = check.array(retained, (), f"{case}, `retained`")

        if not same_directions(components, right[:, :k]):
            Vt = np.linalg.svd(X - X.mean(axis=0))[2]
            slips = [
                (
                    np.linalg.svd(X)[2].T,
                    "you found the directions of the raw data. Centre it first.",
                ),
                (Vt, "you took columns of numpy's third result, which is V transposed."),
                (right[:, ::-1], "you put the directions of least variance first."),
            ]
            for directions, feedback in slips:
                check.that(
                    not same_directions(components, directions[:, :k]), f"{case}, {feedback}"
                )
            check.that(
                np.allclose(np.linalg.norm(components, axis=0), 1),
                f"{case}, the columns of `components` do not have length 1.",
            )
            check.that(
                False,
                f"{case}, your columns are not the leading eigenvectors of the covariance. "
                "Check that each column of X is centred on its own mean, and check their order.",
            )

        share = np.sum(singular[:k] ** 2) / np.sum(singular**2)
        check.that(
            k == columns or not np.isclose(retained, np.sum(singular[:k]) / np.sum(singular)),
            "The components are right. `retained` is a share of the singular values, "
            "which are not variances.",
        )
        check.close(retained, share, f"{case}, `retained`")
