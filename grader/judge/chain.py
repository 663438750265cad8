"""The lines of a derivation: where each begins, and which are really different."""

import re
from collections import Counter

from grader.maths.reading import MAX_LENGTH, equalities, is_label
from grader.maths.spelling import respell
from grader.maths.tree import ONE, ZERO, LimitError, MathsError, Node

MAX_LINES = 30
# Operations whose order does not matter, and the sign with which each argument comes in.
_JOINS: list[dict[str, tuple[int, ...]]] = [
    {"add": (1, 1), "sub": (1, -1), "neg": (-1,)},
    {"mul": (1, 1), "times": (1, 1)},
]


def sides_of(text: str, *, is_derivation: bool) -> list[tuple[int, str]]:
    """Each expression in a chain of equalities, with the number of its line."""
    if len(text) > MAX_LENGTH:
        raise LimitError(f"A formula or derivation may have {MAX_LENGTH:,} characters.")
    lines: list[str] = []
    for line in filter(str.strip, text.split("\n")):
        if lines and _runs_on(lines[-1], line, text, is_derivation):
            lines[-1] += f"\n{line}"
        else:
            lines.append(line)
    if lines[1:] and "=" in lines[0] + lines[1][:1] and is_label(respell(lines[0]).rstrip("= ")):
        del lines[0]
    split = [[*filter(None, equalities(line, with_working=is_derivation))] for line in lines]
    split = [found for found in split if found]
    sides = [(number, side) for number, found in enumerate(split, 1) for side in found]
    if not sides:
        raise MathsError("There is no expression here.")
    if len(sides) > MAX_LINES:
        raise LimitError(f"A derivation may have {MAX_LINES} lines.")
    return sides if len(split) > 1 else list(enumerate(split[0], 1))


def _runs_on(above: str, line: str, text: str, is_derivation: bool) -> bool:
    """Whether a line continues the expression above it, and is not the next in the chain."""
    opened = len(re.findall(r"[(\[{]|\\begin\{\w*(?:matrix|cases|array)", above))
    if opened > len(re.findall(r"[)\]}]|\\end\{\w*(?:matrix|cases|array)", above)):
        return True
    if line.lstrip(" &").startswith("=") or above.rstrip().endswith("="):
        return False
    if not is_derivation or above.rstrip().endswith(tuple("+-−*/·@")):
        return True
    # Where no line has an =, a minus sign may well begin the next one.
    return line.lstrip().startswith(tuple("+*/·@-−" if "=" in text else "+*/·@"))


def unordered(tree: Node) -> object:
    """Equal for lines that differ only in the order of their terms and factors."""

    def gathered(
        part: Node, sign: int, joins: dict[str, tuple[int, ...]]
    ) -> list[tuple[int, object]]:
        if part is (ZERO if "add" in joins else ONE):
            return []
        if part.op not in joins:
            return [(sign, unordered(part))]
        signed = zip(part.args, joins[part.op], strict=True)
        return [each for arg, own in signed for each in gathered(arg, sign * own, joins)]

    for joins in _JOINS:
        if tree.op in joins:
            parts = gathered(tree, 1, joins)
            alone = len(parts) == 1 and parts[0][0] == 1
            return parts[0][1] if alone else (min(joins), frozenset(Counter(parts).items()))
    return tree.op, tree.text, *map(unordered, tree.args)
