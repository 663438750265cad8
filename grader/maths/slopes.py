"""The bridge to sympy, which derives each smooth operation's local slope."""

import operator
from functools import reduce
from typing import Any

import sympy

from grader.maths.operations import OPERATIONS
from grader.maths.tree import MathsError, Node, name, node, number

# An input, recovered from the output, for operations whose slope sympy writes through the input.
_INVERSES = {"sigmoid": lambda out: sympy.log(out / (1 - out))}


class Symbolic:
    """The sympy arithmetic."""

    power = staticmethod(operator.pow)

    def __getattr__(self, function: str) -> Any:
        return getattr(sympy, function)


def local_slope(op: str, position: int, arity: int) -> Node:
    """The slope in one argument, as a tree of the names `a`, `b` and `out`, the output."""
    args = [sympy.Symbol(letter, real=True) for letter in "ab"[:arity]]
    out = sympy.Symbol("out", real=True)
    value = OPERATIONS[op].compute(Symbolic(), *args)
    slope = sympy.diff(value, args[position])
    if op in _INVERSES:
        slope = sympy.factor(slope.subs(args[0], _INVERSES[op](out)))
    elif op == "pow" and position == 0:
        slope = sympy.powsimp(slope)  # b a^(b-1), which unlike b a^b / a is defined at 0
    elif arity == 1 and op != "neg":
        slope = slope.subs(value, out)
    return _tree(slope)


def _tree(expression: Any) -> Node:
    if expression.is_Symbol:
        return name(expression.name)
    if expression is sympy.pi:
        return node("pi")
    if expression.is_Add:
        first, *rest = sorted(expression.args, key=_is_negative)
        total = _tree(first)
        for term in rest:
            total = total - _tree(-term) if _is_negative(term) else total + _tree(term)
        return total
    if _is_negative(expression):
        return _negative(expression)
    if expression.is_Integer:
        return number(int(expression))
    top, bottom = sympy.fraction(expression)
    if bottom != 1 and expression.func is not sympy.exp:
        return _tree(top) / _tree(bottom)
    args = [_tree(arg) for arg in expression.args]
    if expression.is_Mul:
        return reduce(operator.mul, args)
    op = {"Pow": "pow", "log": "ln", "Abs": "abs"}.get(expression.func.__name__)
    op = op or expression.func.__name__
    if op not in OPERATIONS:
        raise MathsError(f"sympy's derivative uses {op}, which the grader cannot evaluate.")
    return node(op, *args)


def _is_negative(term: Any) -> bool:
    return bool(term.as_coeff_Mul()[0] < 0)


def _negative(expression: Any) -> Node:
    """Move the minus sign into a bracket where there is one: p (1 - p), not -p (p - 1)."""
    factors = list(sympy.Mul.make_args(-expression))
    for at, factor in enumerate(factors):
        if factor.is_Add and any(map(_is_negative, factor.args)):
            factors[at] = -factor
            return reduce(operator.mul, map(_tree, factors))
    return -_tree(-expression)
