"""Reading a student's Python without running it."""

import ast
import re
import warnings
from collections.abc import Iterator

_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def _parse(source: str, label: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # such as \sigma in a docstring
        return ast.parse(source, label)


def is_stub(statement: ast.stmt) -> bool:
    """A function, or a class of functions, that only passes or raises NotImplementedError."""
    if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    return all(_is_filler(each) or is_stub(each) for each in statement.body)


def _is_filler(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        raised = statement.exc.func if isinstance(statement.exc, ast.Call) else statement.exc
        return isinstance(raised, ast.Name) and raised.id == "NotImplementedError"
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, ast.Pass)


def top_level(
    cells: list[tuple[str, str]],
) -> Iterator[tuple[str, ast.stmt | BaseException, list[str]]]:
    """Each statement, or the error in its place, with its cell and the names that it defines."""
    for label, source in cells:
        try:
            statements = _parse(source, label).body
        except _UNPARSABLE:
            yield from _around_errors(label, source)
        else:
            yield from ((label, each, _defines(each)) for each in statements)


def _around_errors(
    label: str, source: str
) -> Iterator[tuple[str, ast.stmt | BaseException, list[str]]]:
    """Parse each top-level block alone, so that a syntax error costs only its own."""
    lines = source.split("\n")
    starts = [
        at
        for at, line in enumerate(lines)
        if re.match(r"(?!(?:else|elif|except|finally)\b)[\w@%!]", line)
        and not (at and lines[at - 1].startswith("@"))
    ]
    edges, first = sorted({0, *starts, len(lines)}), 0
    while first < len(edges) - 1:
        errors = []
        # A string or a bracket may run on through what looks like the next few blocks.
        for last in range(first + 1, min(first + 12, len(edges))):
            block = "\n".join(lines[edges[first] : edges[last]])
            try:
                tree = _parse("\n" * edges[first] + block, label)
            except _UNPARSABLE as error:
                errors.append(error)
            else:
                yield from ((label, each, _defines(each)) for each in tree.body)
                first = last
                break
        else:
            block = "\n".join(lines[edges[first] : edges[first + 1]])
            yield label, errors[0], re.findall(r"^(?:def|class) +(\w+)", block, re.MULTILINE)
            first += 1


def _defines(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [(each.asname or each.name).partition(".")[0] for each in statement.names]
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return [target.id for target in targets if isinstance(target, ast.Name)]
