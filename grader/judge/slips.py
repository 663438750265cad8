"""The slips that students make in a model and in its backward pass.

A rule sees one part of the tree and yields what a student might have put there instead, with a
sentence about it. Rules are tried in the order of RULES, so the first that fits is the diagnosis.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import TYPE_CHECKING

from grader.maths.operations import data_args
from grader.maths.tree import (
    KINK,
    LAST,
    NONE,
    ONE,
    TWO,
    ZERO,
    Node,
    name,
    node,
    number,
    rewrite,
    substitute,
    walk,
)  # fmt: skip

if TYPE_CHECKING:
    from grader.judge.mutants import Mutator

_RATES = ("lr", "eta", "alpha", "rate", "learning_rate")
_REDUCTIONS = ("sum", "mean", "amax", "amin", "softmax", "logsumexp")
_PRODUCTS = ("mul", "chain", "matmul")
_FUNCTIONS = ("exp", "ln", "sigmoid", "tanh", "softmax", "sqrt", "sin", "cos")
_ACTIVATIONS = ("sigmoid", "tanh", "softmax")
Change = tuple[Node, str]
Rule = Callable[["Mutator", Node], Iterator[Change]]


def written_out(part: Node) -> Node | None:
    if part.op == "sigmoid":
        return ONE / (ONE + node("exp", -part.args[0]))
    if part.op == "softmax":
        a, axis = part.args
        powers = node("exp", a - node("amax", a, axis, ONE))
        return powers / node("sum", powers, axis, ONE)
    if part.op == "jacobian" and part.args[1].op == "softmax":
        p = part.args[1]
        return node("diag", p) - node("outer", p, p)
    return None


def _transposed(m: Mutator, part: Node) -> Iterator[Change]:
    if part is m.root and len(m.shape(part) or ()) == 2:
        yield node("transpose", part), "The entries are right, with rows and columns swapped."
    if part.op == "transpose":
        yield part.args[0], "A matrix is the wrong way round: check the transposes."
    if part.op in ("matmul", "outer"):
        yield part.with_args(*part.args[::-1]), "A matrix product is in the wrong order."
        for at, arg in enumerate(part.args):
            flipped = part.with_arg(at, node("transpose", arg))
            yield flipped, "A matrix is the wrong way round: check the transposes."


def _sign(m: Mutator, part: Node) -> Iterator[Change]:
    if part is m.root:
        yield -part, "The size is right and the sign is not."
    if part.op in ("add", "sub"):
        yield node("sub" if part.op == "add" else "add", *part.args), "One term has the wrong sign."
        yield part.with_arg(0, -part.args[0]), "One term has the wrong sign."
    if part.op in _FUNCTIONS:
        a = part.args[0]
        yield part.with_arg(0, -a), f"The argument of {_title(part)} has the wrong sign."
        for folded in (node("abs", a), -node("abs", a)):
            yield part.with_arg(0, folded), "It is right for inputs of one sign only."
    if part.op in ("neg", "sub") and part is not m.root:
        yield -part, "A minus sign is lost, or a difference is the wrong way round."


def _log_base(m: Mutator, part: Node) -> Iterator[Change]:
    for base in ("2", "10") if part.op == "exp" else ():
        yield number(base) ** part.args[0], f"This takes powers of {base}, not of e."
    if part is not m.root:
        return
    logs = [each for each in m.parts if each.op == "ln"]
    in_model = any(each.op == "ln" for tree in m.model.definitions.values() for each in walk(tree))
    in_model &= any(each.op == "chain" for each in m.parts)  # a derivative keeps only the unit
    for base in ("10", "2"):
        unit, sentence = node("ln", number(base)), f"This takes logs to base {base}."
        if unit in logs:
            yield substitute(part, {unit: ONE}), f"This takes natural logs, not base {base}."
        elif logs:
            rebased = substitute(part, {each: each / unit for each in logs})
            yield rebased, f"{sentence} Here log is the natural logarithm."
        elif in_model:
            yield part / unit, f"{sentence} Here log is the natural logarithm."


def _scale(m: Mutator, part: Node) -> Iterator[Change]:
    if part is m.root:
        rates = [each for each in _RATES if each in m.model.names]
        lengths = {size for each in m.reached for size in m.shape(name(each)) or ()}
        sizes = [
            s for s in sorted(m.model.sizes) if s in m.reached or m.model.probe.get(s) in lengths
        ]
        for factor in [*sizes, "2", *rates]:
            tree = TWO if factor == "2" else name(factor)
            cause = " Is it a sum or a mean?" * (factor in sizes)
            if factor in rates:
                yield part * tree, f"It has an extra factor {factor}."
                yield part / tree, f"It lacks the factor {factor}."
            else:
                yield part * tree, f"It is {factor} times too large.{cause}"
                yield part / tree, f"It is {factor} times too small.{cause}"
        for right, wrong in permutations(sizes, 2):
            yield (
                part * name(right) / name(wrong),
                f"It divides by {wrong}, which is not the count.",
            )
        for percent in (part * number(100), part / number(100)):
            yield percent, "It is off by a factor of 100. Is it a percentage or a fraction?"
    if part.op == "mean":
        total, count = node("sum", *part.args), node("size", *part.args[:2])
        yield total, "This sums where it should take a mean."
        yield total / (count - ONE), "This divides by one less than the count."
    if part.op == "sum":
        yield node("mean", *part.args), "This takes a mean where it should sum."
    if part.op == "div" and _is_scale(m, part.args[1]):
        a, b = part.args
        yield a, "A division by a count or a constant is missing."
        yield part / b, "It is divided twice by the same count."
        if b.op == "sub" and b.args[1].op == "number":
            yield (
                a / b.args[0],
                "This divides by the whole count, where the formula has a smaller one.",
            )
    if part.op in ("mul", "chain"):
        for at, arg in enumerate(part.args):
            if _is_scale(m, arg):
                yield part.args[1 - at], "A constant factor is missing."
    if part.op in _FUNCTIONS:
        for scaled in (part.args[0] * TWO, part.args[0] / TWO):
            yield part.with_arg(0, scaled), "The input is scaled by a factor of 2 somewhere."


def _is_scale(m: Mutator, tree: Node) -> bool:
    return tree is not ONE and m.model.inputs(tree) <= {*m.model.sizes, *_RATES}


def _chain_factor(m: Mutator, part: Node) -> Iterator[Change]:
    missing = "One factor of the chain rule is missing. Follow the path back, one link at a time."
    extra = "One factor of the chain rule is counted twice. Has it already cancelled?"
    if part.op == "chain":
        g, slope = part.args
        yield node("fit", g, part), missing
        yield node("fit", slope, part), missing
        yield part * slope, extra
        if slope.op == "softmax":
            yield part * slope * (ONE - slope), extra
    if part.op == "jacobian" and part.args[1].op == "softmax":
        p = part.args[1]
        yield part / node("index", p, node("slice", NONE, NONE, NONE), NONE), missing
    for out in part.args if part.op == "mul" else ():
        if out.op == "sigmoid" and part is out * (ONE - out):
            for wrong in (out, ONE - out, ONE - out**TWO):
                yield wrong, "The sigmoid's slope is not right."
    if part.op == "sub" and part.args[1].op == "pow" and part.args[1].args[0].op == "tanh":
        out = part.args[1].args[0]
        yield out * (ONE - out), "That is the sigmoid's slope, and this is tanh."


def _missing_term(m: Mutator, part: Node) -> Iterator[Change]:
    if part.op in ("add", "sub"):
        a, b = part.args
        for kept in (a, b if part.op == "add" else -b):
            yield node("fit", kept, part), "A term is missing."
    if part.op == "div":
        yield node("fit", part.args[0], part), "A division is missing."
    for kept in part.args if part.op == "mul" else ():
        yield node("fit", kept, part), "A factor is missing."
    if part.op in (*_FUNCTIONS, "pow", "abs", "maximum"):
        yield part.args[0], f"One operation is left out: {_title(part)}."


def _precedence(m: Mutator, part: Node) -> Iterator[Change]:
    sentence = "A bracket is missing or misplaced."
    for at, arg in enumerate(data_args(part)):
        if arg.op in ("add", "sub") and part.op in (
            *_PRODUCTS,
            *_FUNCTIONS,
            "div",
            "neg",
            "sub",
            "pow",
        ):
            a, b = arg.args
            yield node(arg.op, part.with_arg(at, a), b), sentence
            yield node(arg.op, a, part.with_arg(at, b)), sentence
        if arg.op in ("add", "sub") and part.op == "mean":
            a, b = (part.with_arg(0, each) for each in arg.args)
            yield node(arg.op, node("sum", *a.args), b), sentence
            yield node(arg.op, a, node("sum", *b.args)), sentence
        if arg.op == "mul" and (part.op, at) in (("div", 1), ("pow", 0)):
            yield part.with_arg(at, arg.args[0]) * arg.args[1], sentence
            yield arg.args[0] * part.with_arg(at, arg.args[1]), sentence
        swaps = (*_FUNCTIONS, "pow", "sum", "mean", "neg")
        if not at and part.op in swaps and arg.op in swaps:
            swapped = arg.with_arg(0, part.with_arg(0, arg.args[0]))
            yield swapped, "Two operations are done in the wrong order."
    if part.op in ("add", "sub"):
        for at, arg in enumerate(part.args):
            for inner, held in enumerate(data_args(arg)):
                if arg.op in (*_PRODUCTS, *_FUNCTIONS, "div"):
                    yield arg.with_arg(inner, part.with_arg(at, held)), sentence
        first = part.args[0]
        while first.op in ("mul", "div"):  # a bracket that opens after the first factor
            first = first.args[0]
            yield part.with_arg(1, first * part.args[1]), sentence
    if part.op == "div" and part.args[1].op == "outer":
        column, row = part.args[1].args
        yield part.args[0] / node("reshape", column, LAST, ONE) * row, sentence
    if part.op == "mul" and part.args[1].op == "pow":
        yield part.args[1].with_arg(0, part.args[0] * part.args[1].args[0]), sentence


def _one_term_divided(m: Mutator, part: Node) -> Iterator[Change]:
    if part.op not in ("add", "sub"):
        return
    counts = (each.args[1] for each in m.parts if each.op == "div")
    for count in dict.fromkeys(each for each in counts if each.text in m.model.sizes):
        sentence = f"The division by {count.text} reaches only one of two terms."
        for at, term in enumerate(part.args):
            yield part.with_arg(at, term * count), sentence


def _wrong_axis(m: Mutator, part: Node) -> Iterator[Change]:
    sentence = "A sum, mean or softmax runs along the wrong axis."
    along = [each for each in m.parts if each.op in _REDUCTIONS]
    for axis in (NONE, ZERO, LAST):
        if part.op in _REDUCTIONS:
            yield part.with_arg(1, axis), sentence
        for keep in (ZERO, ONE) if part is m.root and len(along) > 1 else ():
            yield _reduced(part, axis, keep), sentence
    if part.op == "fit" and m.shape(part):
        yield node("fit", node("sum", part.args[0], NONE, ZERO), part.args[1]), sentence


def _reduced(tree: Node, axis: Node, keep: Node) -> Node:
    def change(part: Node) -> Node:
        if part.op not in _REDUCTIONS or part.args[1] is NONE:
            return part
        return part.with_args(part.args[0], axis, *[keep] * (len(part.args) - 2))

    return rewrite(tree, change)


def _broadcast(m: Mutator, part: Node) -> Iterator[Change]:
    sentence = "Two arrays line up along the wrong axis. Check their shapes, and keepdims."
    if part.op == "softmax" and (whole := written_out(part)):
        yield _reduced(whole, part.args[1], ZERO), sentence
    if part.op in _REDUCTIONS and part.args[2:] == (ONE,):
        yield part.with_arg(2, ZERO), sentence
    if len(m.shape(part) or ()) == 1:
        yield node("reshape", part, LAST, ONE), sentence
    if part.op == "outer":
        yield (
            part.args[0] @ part.args[1],
            (
                "A product of two vectors gives one number here, where it should give a matrix. In "
                "numpy, .T does nothing to a vector."
            ),
        )
        yield part.args[0] * part.args[1], "A product is entry by entry, where it should be outer."
    if part.op == "diag":
        yield part.args[0], "A vector is spread over every row, where it belongs on the diagonal."
    if part.op == "matmul":
        yield part.args[0] * part.args[1], "A matrix product is taken entry by entry: * is not @."


def _eps(m: Mutator, part: Node) -> Iterator[Change]:
    if part.op == "sqrt" and part.args[0].op == "add" and _is_eps(part.args[0].args[1]):
        a, eps = part.args[0].args
        yield node("sqrt", a) + eps, f"{eps.text} is added in the wrong place."
    if part.op == "add" and _is_eps(part.args[1]):
        yield (
            node("maximum", *part.args),
            f"{part.args[1].text} is a floor here, and should be added.",
        )
    if part.op == "add" and part.args[0].op == "sqrt" and _is_eps(part.args[1]):
        root, eps = part.args
        yield node("sqrt", root.args[0] + eps), f"{eps.text} is added in the wrong place."
    for constant in (each for each in m.constants if 0 < float(each.text) < 0.01):
        if _is_eps(part):
            yield constant, f"{part.text} is fixed at {constant.text}, whatever value is given."
        too_large = f"The {constant.text} that you add is large enough to change the result."
        if part.op in ("ln", "sqrt", "div"):
            yield part.with_arg(len(part.args) - 1, part.args[-1] + constant), too_large
        if part is m.root:
            logs = {
                each: node("ln", each.args[0] + constant) for each in m.parts if each.op == "ln"
            }
            yield substitute(part, logs), too_large
            yield part + constant, too_large


def _is_eps(tree: Node) -> bool:
    return tree.op == "name" and tree.text.startswith("eps")


def _clipping(m: Mutator, part: Node) -> Iterator[Change]:
    feeds_function = any(each.op in _FUNCTIONS and each.args[0] is part for each in m.parts)
    if part.op == "name" or part is m.root or feeds_function:
        for c in m.constants:
            sentence = f"Clipping at {c.text} changes values that are valid here."
            below, above = node("minimum", part, c), node("maximum", part, c)
            for clipped in (
                node("maximum", below, -c),
                node("minimum", above, ONE - c),
                below,
                above,
            ):
                yield clipped, sentence


def _wrong_variable(m: Mutator, part: Node) -> Iterator[Change]:
    nearby = {name(each): each for each in sorted(m.reached) if each not in m.model.definitions}
    nearby |= {each: each.text for each in m.parts if each.op == "name" and each is not KINK}
    nearby |= {tree: each for tree, each in m.named.items() if tree is not m.root}
    nearby = {tree: each if each in m.shown else "one quantity" for tree, each in nearby.items()}
    if part in nearby or part is m.root:
        for other, label in nearby.items():
            if m.shape(other) == m.shape(part) and other is not part:
                if part is m.root:
                    yield other, f"This is {label} from along the way, and not what is asked."
                else:
                    yield other, f"This uses {label} where something else belongs."
    complement = "This uses one minus the quantity that is needed."
    if part is m.root or part in nearby or part.op == "sigmoid":
        yield ONE - part, complement
    if part.op == "sub" and part.args[0] is ONE:
        yield part.args[1], complement
    if part.op == "ln":
        yield part.with_arg(0, ONE - part.args[0]), complement
    if part in m.named:
        for power in (node("sqrt", part), part**TWO):
            yield power, "A quantity is mixed up with its square."
    if part.op in _ACTIVATIONS:
        a = part.args[0]
        for other in (node("sigmoid", a), node("tanh", a), node("softmax", a, LAST)):
            yield other, f"This uses {other.op} where {part.op} belongs."
    if part is m.root:
        leaves = [each for each in m.parts if each.op == "name" and each is not KINK]
        for at, a in enumerate(leaves):
            for b in (each for each in leaves[:at] if m.shape(each) == m.shape(a)):
                yield substitute(part, {a: b, b: a}), f"{b.text} and {a.text} are swapped."
    for at, arg in enumerate(part.args if part.op != "fit" else part.args[:1]):
        for other, label in nearby.items() if arg in nearby else ():
            if m.shape(other) == m.shape(arg):
                yield part.with_arg(at, other), f"This uses {label} where something else belongs."
    if part.op == "chain":
        for out in (each for each in walk(part.args[1]) if each.op in ("sigmoid", "tanh")):
            twice = substitute(part.args[1], {out: node(out.op, out)})
            yield part.with_arg(1, twice), f"{out.op} is applied again to its own output."
            at_input = substitute(part.args[1], {out: out.args[0]})
            yield (
                part.with_arg(1, at_input),
                f"The slope uses the input of {out.op} for its output.",
            )
    if part.op == "back" and part.text.startswith(("hstack", "vstack")) and len(part.args) == 3:
        op, side = part.text.split()
        flipped = node("back", part.args[0], *part.args[:0:-1], text=f"{op} {1 - int(side)}")
        yield flipped, "The wrong row or column is dropped on the way back. Where is the bias?"
    if part.op == "softmax":
        a, axis = part.args
        shifted = node("exp", a - node("amax", a, axis, ONE))
        for top, bottom in ((shifted, node("exp", a)), (node("exp", a), shifted)):
            yield top / node("sum", bottom, axis, ONE), "Only one side of the fraction is shifted."


def _angle(m: Mutator, part: Node) -> Iterator[Change]:
    if part.op in ("sin", "cos"):
        yield node("cos" if part.op == "sin" else "sin", *part.args), "Sine and cosine are swapped."
    degree = node("pi") / number(180)
    for factor in (degree, ONE / degree) if part is m.root else ():

        def change(each: Node, factor: Node = factor) -> Node:
            if each.op in ("sin", "cos", "tan"):
                return each.with_arg(0, each.args[0] * factor)
            return each / factor if each.op in ("asin", "acos", "atan") else each

        yield rewrite(part, change), "Degrees and radians are mixed up."


def _title(part: Node) -> str:
    known = {"ln": "log", "pow": "a power", "maximum": "a maximum", "sqrt": "a square root"}
    return known.get(part.op, part.op)


RULES: list[tuple[str, Rule]] = [
    ("transposed", _transposed),
    ("sign", _sign),
    ("log-base", _log_base),
    ("angle", _angle),  # before scale: cos 30° is also sin(2 × 30°)
    ("scale", _scale),
    ("chain-factor", _chain_factor),
    ("missing-term", _missing_term),
    ("eps", _eps),
    ("precedence", _one_term_divided),  # P - Y / N has the values of a wrong axis too
    ("wrong-axis", _wrong_axis),
    ("broadcast", _broadcast),
    ("precedence", _precedence),
    ("wrong-variable", _wrong_variable),
    ("clipping", _clipping),
]
