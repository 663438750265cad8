"""Applying a function: f(x), f x, f^2(x), f'(x), np.f(x, axis=0) and x.f()."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from grader.errors import did_you_mean
from grader.maths import notation
from grader.maths.operations import OPERATIONS
from grader.maths.reductions import REDUCTIONS, reduction
from grader.maths.scanner import FUNCTIONS, INFINITY, UnknownNameError
from grader.maths.sums import summation
from grader.maths.tree import NONE, ONE, ZERO, MathsError, Node, node

if TYPE_CHECKING:
    from grader.maths.parser import Parser

_WORDS = {"None": NONE, "True": ONE, "False": ZERO, "np.newaxis": NONE}
Keywords = dict[str, Node]


def call(parser: Parser, function: str, *, command: bool = False) -> Node:
    if function in ("sum", "Sigma"):
        on_paper = command or function == "Sigma"
        return summation(
            parser, lambda: _apply(parser, "sum", *_arguments(parser, "sum")), on_paper=on_paper
        )
    if function in REDUCTIONS:
        return reduction(
            parser,
            function,
            lambda: _plain_call(parser, function),
            lambda array: _apply(parser, function, [array], {}),
            on_paper=command,
        )
    return _plain_call(parser, function)


def _plain_call(parser: Parser, function: str) -> Node:
    if function == "delta" and not parser.sees("("):
        return node("delta", *notation.two_positions(parser))
    base = parser.group() if function == "log" and _take_base(parser) else None
    degree = None
    if function == "sqrt" and parser.take("["):
        degree = parser.expression()
        parser.expect("]")
    exponent = None
    if parser.take("^^", "^"):
        exponent = -parser.group() if parser.take("-") else parser.group()
    primed = parser.take("'")
    args, keywords = _arguments(parser, function)
    if primed:
        if function not in OPERATIONS or function == "softmax" or len(args) != 1:
            raise MathsError(f"{function}' cannot be read. Write the derivative out.")
        return node("prime", *args, text=function)
    if exponent is -ONE:
        function, exponent = _inverse(function), None
    extra = base or degree
    tree = _apply(
        parser, "root" if degree else function, [*args, extra] if extra else args, keywords
    )
    return tree**exponent if exponent else tree


def from_module(parser: Parser) -> Node:
    """After `np.`, a word is numpy's even if the exercise declares it too."""
    found = parser.match(r"\w+")
    word = found[0] if found else ""
    if word in ("e", "pi"):
        return node(word)
    if word == "inf":
        return INFINITY
    if word not in FUNCTIONS:
        raise UnknownNameError(f"{word} is not a known function.{did_you_mean(word, FUNCTIONS)}")
    return call(parser, {"max": "amax", "min": "amin"}.get(word, FUNCTIONS[word]))


def method(parser: Parser, tree: Node, word: str) -> Node:
    if word in ("T", "shape", "size"):
        return _apply(parser, "transpose" if word == "T" else word, [tree], {})
    if word == "astype" and parser.match(r"\(\s*(?:np\.)?float\w*\s*\)|\(\s*int\s*\)"):
        return tree
    if word not in FUNCTIONS or not parser.sees("("):
        parser.fail(f"Cannot read .{word}")
    args, keywords = _arguments(parser, word)
    function = {"max": "amax", "min": "amin"}.get(word, FUNCTIONS[word])
    return _apply(parser, function, [tree, *args], keywords)


def _take_base(parser: Parser) -> bool:
    """log_10 x has the base 10, where LaTeX would take one digit."""
    if not parser.take("_"):
        return False
    if parser.sees("10"):
        parser.text = f"{parser.text[: parser.at]}{{10}}{parser.text[parser.at + 2 :]}"
    return True


def _inverse(function: str) -> str:
    inverse = {"sigmoid": "logit"}.get(function, f"a{function}")
    if inverse not in OPERATIONS:
        raise MathsError(
            f"{function}^-1 is unclear. Write 1/{function}(...) or the inverse's name."
        )
    return inverse


def _arguments(parser: Parser, function: str) -> tuple[list[Node], Keywords]:
    opening = parser.take("(", "{", "[")
    if not opening:
        return [_bare_argument(parser, function)], {}
    closing = {"(": ")", "{": "}", "[": "]"}[opening]
    args: list[Node] = []
    keywords: Keywords = {}
    while not parser.take(closing):
        keyword = parser.match(r"(axis|keepdims|ddof|ord|base|stride|slope|alpha|width)\s*=(?!=)")
        word = parser.take(*_WORDS)
        value = _WORDS[word] if word else parser.inside("(", parser.expression)
        if keyword:
            keywords[keyword[1]] = value
        else:
            args.append(value)
        if not parser.take(",") and not parser.sees(closing):
            parser.fail(f"Expected {closing}")
    return args, keywords


def _bare_argument(parser: Parser, function: str) -> Node:
    """By convention `sin 2x` is sin(2x), but `√2x` is x√2 and `ln p (1-y)` is (1-y) ln p."""
    if parser.text[parser.at - 1 : parser.at + 1].isalpha() and parser.sees_function():
        parser.unknown()  # sigmod is a slip, not sig(mod(...))
    if not parser.starts_factor() and not parser.sees("-"):
        parser.fail(f"{function} needs an argument")
    argument = parser.signed()
    if parser.starts_factor() and not parser.sees_function():
        usually_goes_on = function != "sqrt" and not parser.sees("(", "[", "\\frac")
        if usually_goes_on != parser.other_way("argument", conventional=True):
            argument = parser.run(argument, until_function=True)
    if parser.sees("/") and not parser.spaced() and parser.other_way("under", conventional=True):
        parser.take("/")
        argument = argument / parser.signed()
    return argument


def _apply(parser: Parser, function: str, args: list[Node], keywords: Keywords) -> Node:
    if function in ("max", "min"):
        if len(args) > 1 and not keywords:
            return reduce(lambda a, b: node(f"{function}imum", a, b), args)
        function = f"a{function}"
    if function in ("dot", "inner", "diff"):
        if len(args) != 2 or keywords:
            raise MathsError(f"{function} takes two arguments.")
        if function == "diff":
            return node("diff", *args)
        if 0 in map(parser.products.rank, args):
            return node("times", *args)
        return args[0] @ (node("transpose", args[1]) if function == "inner" else args[1])
    _refuse_surprises(parser, function, args, keywords)
    if function == "concatenate":
        axis = keywords.pop("axis", None) or (args.pop() if len(args) == 2 else ZERO)
        parts = args[0].args if args and args[0].op == "list" else args
        rows = axis is ZERO and any(parser.products.rank(part) > 1 for part in parts)
        function = "vstack" if rows else "hstack"
    if function == "float" and len(args) == 1 and not keywords:
        return args[0]
    return node(function, *_bind(function, args, keywords))


def _refuse_surprises(parser: Parser, function: str, args: list[Node], keywords: Keywords) -> None:
    """Calls to which numpy gives another meaning than the one that most people intend."""
    if function in ("concatenate", "hstack", "vstack") and len(args) == 1 and args[0].op != "list":
        raise MathsError(f"{function} joins several arrays: write {function}([a, b]).")
    if (
        function not in ("cumsum", "norm")
        or not args
        or len(parser.products.shape(args[0]) or ()) < 2
    ):
        return
    given = dict(zip(OPERATIONS[function].parameters, args, strict=False)) | keywords
    if given.get("axis", NONE) is not NONE:
        return
    if function == "cumsum":
        raise MathsError("cumsum of a matrix needs axis=.")
    if given.get("ord", NONE) is not NONE:
        raise MathsError("An order is unclear in a matrix's norm. Leave it out, or give axis=.")


def _bind(function: str, args: list[Node], keywords: Keywords) -> list[Node]:
    parameters = OPERATIONS[function].parameters
    if "*" in parameters and args and not keywords:
        packed = function in ("hstack", "vstack") and len(args) == 1 and args[0].op == "list"
        return list(args[0].args) if packed else args
    given = dict(zip(parameters, args, strict=False))
    bound = {**parameters, **given, **keywords}
    if (
        max(len(args), len(bound)) > len(parameters)
        or given.keys() & keywords
        or None in bound.values()
    ):
        needed = [word if value is None else f"{word}=..." for word, value in parameters.items()]
        raise MathsError(f"{function} takes ({', '.join(needed)}).")
    return [value for value in bound.values() if value]
