"""Trees and values as text. A printed tree reads back with the same meaning."""

from typing import Any

import numpy as np

from grader.maths.operations import OPERATIONS
from grader.maths.tree import NONE, UNDEFINED, Node

CASES, OR, AND, TEST, SUM, PRODUCT, SIGN, POWER, ATOM = range(9)
_INFIX = {
    "or": (" or ", OR), "and": (" and ", AND), "lt": (" < ", TEST), "le": (" ≤ ", TEST),
    "gt": (" > ", TEST), "ge": (" ≥ ", TEST), "eq": (" == ", TEST), "ne": (" ≠ ", TEST),
    "add": (" + ", SUM), "sub": (" − ", SUM), "mul": (" * ", PRODUCT), "chain": (" * ", PRODUCT),
    "div": ("/", PRODUCT), "matmul": (" @ ", PRODUCT),
}  # fmt: skip
_TITLES = {"amax": "max", "amin": "min", "maximum": "max", "minimum": "min"}


def printed(tree: Node) -> str:
    return _print(tree)[0]


def _at(tree: Node, level: int) -> str:
    text, own = _print(tree)
    return text if own >= level else f"({text})"


def _print(tree: Node) -> tuple[str, int]:
    op, args = tree.op, tree.args
    if op in _INFIX:
        sign, level = _INFIX[op]
        return _at(args[0], level + (level == TEST)) + sign + _at(args[1], level + 1), level
    match op:
        case "name" | "number":
            return tree.text.replace("-", "−").removesuffix("."), SIGN if tree.text[
                0
            ] == "-" else ATOM
        case "e" | "pi" | "none":
            return {"e": "e", "pi": "π", "none": "None"}[op], ATOM
        case "ordinal" | "position":
            return _print(args[0])
        case "undefined":
            return "0/0", PRODUCT
        case "neg":
            return "−" + _at(args[0], POWER), SIGN
        case "not":
            return "not " + _at(args[0], TEST), AND
        case "times":
            left = _at(args[0], PRODUCT if _is_run(args[0]) else SIGN)
            right = _at(args[1], POWER)
            return left + (" * " if right[0] in "0123456789.[" else " ") + right, PRODUCT
        case "pow":
            return f"{_at(args[0], ATOM)}^{_at(args[1], ATOM)}", POWER
        case "row":
            return _at(args[0], ATOM) + "^T", POWER
        case "transpose":
            return _at(args[0], ATOM + (args[0].op == "number")) + ".T", ATOM
        case "where":
            text = f"{_at(args[1], OR)} if {_at(args[0], OR)}"
            if args[2] is UNDEFINED:
                return text, CASES
            return f"{text} else {printed(args[2])}", CASES
        case "list":
            return f"[{_listed(args)}{',' * (len(args) == 1)}]", ATOM
        case "index":
            return f"{_at(args[0], ATOM)}[{_listed(args[1:])}]", ATOM
        case "slice":
            ends = ["" if end is NONE else _at(end, SUM) for end in args]
            return ":".join(ends).removesuffix(":"), ATOM
        case "subscript":
            at = _listed(args[1:])
            return _at(args[0], ATOM) + (f"_{at}" if len(at) == 1 else f"_{{{at}}}"), ATOM
        case "summation":
            limits = _listed(args[1:]).removeprefix("0, ")
            return f"sum({printed(args[0])} for {tree.text} in range({limits}))", ATOM
        case "terms":
            return f"[{printed(args[0])[len('sum(') : -1]}]", ATOM
        case "size" if args[1].text == "0":
            return f"len({printed(args[0])})", ATOM
        case "prime":
            return f"{tree.text}'({printed(args[0])})", ATOM
    return f"{_TITLES.get(op, op)}({_arguments(tree)})", ATOM


def _is_run(tree: Node) -> bool:
    return tree.op == "times" and tree.args[0].op not in _INFIX


def _listed(trees: tuple[Node, ...]) -> str:
    return ", ".join(map(printed, trees))


def _arguments(tree: Node) -> str:
    parameters = OPERATIONS[tree.op].parameters if tree.op in OPERATIONS else {}
    if len(parameters) != len(tree.args):
        return _listed(tree.args)
    return ", ".join(
        printed(arg) if default is None or word == "at_zero" else f"{word}={printed(arg)}"
        for (word, default), arg in zip(parameters.items(), tree.args, strict=True)
        if arg is not default
    )


def value_text(value: Any, digits: int = 12) -> str:
    """A number or an array on one line, in the notation of a sheet and of Python."""
    if np.ndim(value):
        return f"[{', '.join(value_text(entry, digits) for entry in value)}]"
    text = f"{float(value) + 0.0:.{digits}g}"
    return np.format_float_positional(float(text)) if text.endswith(("e-05", "e-06")) else text
