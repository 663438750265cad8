"""Telling a starter file's stub from an attempt."""

import ast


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
