"""What products, transposes and the identity mean, given the shapes of their operands."""

from grader.maths.model import Model
from grader.maths.tree import (
    LAST,
    ZERO,
    LimitError,
    MathsError,
    Node,
    ShapeError,
    name,
    node,
    number,
    substitute,
    walk,
)

# Stands for the identity matrix until a neighbour shows its size.
IDENTITY = name("I")
# A vector of ones. Left alone, it broadcasts like the number.
ALL_ONES = number("1.")
Shape = tuple[int, ...] | None


class Products:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.declares_identity = IDENTITY.text in model.names

    def shape(self, tree: Node) -> Shape:
        """None where the shapes do not fit; evaluating the whole tree will say why."""
        try:
            return self.model.shape(tree)
        except LimitError:
            raise
        except MathsError:
            return None

    def rank(self, tree: Node) -> int:
        shape = self.shape(tree)
        return 2 if shape is None else len(shape)

    def is_square(self, tree: Node) -> bool:
        shape = self.shape(tree)
        return shape is None or (len(shape) == 2 and shape[0] == shape[1])

    def unsized(self, tree: Node) -> bool:
        return IDENTITY.text in tree.names and not self.declares_identity

    def sized(self, tree: Node, beside: Node, axis: int) -> Node:
        if not self.unsized(tree) or not self.shape(beside):
            return tree
        return substitute(tree, {IDENTITY: node("eye", node("size", beside, number(axis)))})

    def entrywise(self, op: str, a: Node, b: Node) -> Node:
        if self.unsized(a) or self.unsized(b):
            a, b = self.sized(a, b, -self._is_row(b)), self.sized(b, a, -self._is_row(a))
        if op == "mul" and (self.rank(a) == 0 or self.rank(b) == 0):
            return node("times", a, b)
        # Beside a row, a vector is a column.
        if op == "mul" and self._is_row(b) and self.rank(a) == 1:
            return node("outer", a, _vector(b))
        if op == "mul" and self._is_row(a) and self.rank(b) == 1:
            return node("outer", b, _vector(a))
        return node(op, a, b)

    def matrix_product(self, a: Node, b: Node) -> Node:
        a, b = self.sized(a, b, 0), self.sized(b, a, -1)
        if self._is_row(b) and self.rank(a) == 1:
            return node("outer", a, _vector(b))
        if self._is_row(a):
            return _vector(a) @ b if self.rank(b) == 1 else node("row", _vector(a) @ b)
        return a @ b

    def side_by_side(self, a: Node, b: Node) -> Node:
        if a is node("row", ALL_ONES) and self.rank(b):
            total = node("sum", b, ZERO, ZERO)
            return node("row", total) if self.rank(b) > 1 else total
        if b is ALL_ONES and self.rank(a) > 1:
            return node("sum", _vector(a) if self._is_row(a) else a, LAST, ZERO)
        ranks = self.rank(a), self.rank(b)
        if 0 in ranks or ranks == (1, 1):
            return self.entrywise("mul", a, b)
        if ranks[0] == 1 and self.shape(b) and not self._is_row(b):
            if self._is_of_matrix(a):
                return self.matrix_product(node("row", a), b)
            raise ShapeError(
                "The shapes do not fit: on paper a vector is a column, so it cannot stand to the "
                "left of a matrix. Check the order, and write a row as v^T."
            )
        if self.shape(a) and self.shape(a) == self.shape(b) and not self.is_square(a):
            raise MathsError(
                "Matrices side by side are a matrix product, and these two have no such product. "
                "Write * or ⊙ to multiply entry by entry, or ^T to transpose one."
            )
        return self.matrix_product(a, b)

    def may_be_dot(self, a: Node, b: Node) -> bool:
        """In X_i w, a row of a matrix may be meant as a row."""
        return self._is_of_matrix(a) and (b.op == "row" or self.rank(b) == 1)

    def may_be_outer(self, a: Node, b: Node) -> bool:
        """And so in X_i^T X_i."""
        return a.op == "row" and self._is_of_matrix(a.args[0]) and self._is_of_matrix(b)

    def _is_of_matrix(self, a: Node) -> bool:
        return a.op in ("subscript", "index") and (self.rank(a.args[0]), self.rank(a)) == (2, 1)

    def transposed(self, tree: Node) -> Node:
        if self.rank(tree) == 1 or tree is ALL_ONES:
            return node("row", tree)
        if tree.op == "subscript" and len(tree.args) == 3 and not self.rank(tree):
            return tree.with_args(tree.args[0], *tree.args[:0:-1])  # A_ij^T
        return _vector(tree) if tree.op == "row" else node("transpose", tree)

    def unrowed(self, tree: Node) -> Node:
        """With one position, p^T P is a vector, and not a matrix of one row."""
        parts = walk(tree, self.model.definitions) if self._is_row(tree) else []
        return _vector(tree) if any(part.op == "row" for part in parts) else tree

    def _is_row(self, tree: Node) -> bool:
        shape = self.shape(tree)
        return shape is not None and len(shape) == 2 and shape[0] == 1


def _vector(row: Node) -> Node:
    return row.args[0] if row.op == "row" else node("flatten", row)
