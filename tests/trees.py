"""Random expression trees for property tests."""

import numpy as np
from hypothesis import strategies as st

from grader.maths.model import Model
from grader.maths.tree import name, node, number

POINT = {"x": 0.7, "y": -1.3, "w": 2.1}
SMOOTH = ["sin", "cos", "tanh", "sigmoid", "atan", "softplus", "erf", "square", "neg"]


def scalar_model():
    return Model(dict(POINT))


def array_model():
    rng = np.random.default_rng(0)
    shapes = {"p": 3, "z": 3, "A": (5, 3), "v": 5}
    arrays = {key: rng.uniform(0.2, 1.5, shape) for key, shape in shapes.items()}
    scalars = {"x": 0.7, "w": 2.1, "y_hat": -0.4, "lambda": 0.3, "C": 3, "i": 0, "j": 2}
    return Model(scalars | arrays, sizes=["C"], indices={"i": "C", "j": "C"})


def scalar_trees(unary=SMOOTH, binary=("add", "sub", "mul", "times")):
    leaves = st.sampled_from([*map(name, POINT), *map(number, ["2", "3", "0.5", "1.25"])])
    return st.recursive(
        leaves,
        lambda inner: (
            st.builds(node, st.sampled_from(unary), inner)
            | st.builds(node, st.sampled_from(binary), inner, inner)
        ),
        max_leaves=8,
    )


def any_trees():
    return scalar_trees(
        [*SMOOTH, "abs", "relu", "sqrt", "ln", "not", "sign"],
        ("add", "sub", "mul", "times", "div", "pow", "maximum", "lt", "ge", "and", "or"),
    )
