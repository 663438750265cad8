"""Rules on code, read from its syntax. They guide honest work; confinement is the guard."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from grader.exercise.schema import Rules
from grader.sandbox.loader import top_level
from grader.submission.code import Code

_LOOPS = (
    ast.For,
    ast.While,
    ast.AsyncFor,
    ast.ListComp,
    ast.SetComp,
    ast.DictComp,
    ast.GeneratorExp,
)
_HIDDEN_LOOPS = ("numpy.vectorize", "numpy.apply_along_axis", "numpy.frompyfunc", "map")


def broken_rule(rules: Rules, function: str, code: Code) -> str:
    """The first rule broken by the function, or by anything in the student's files that it uses."""
    scripts = [(path, data) for path, data in code.siblings.items() if path.endswith(".py")]
    cells = [*code.cells, *((path, data.decode(errors="replace")) for path, data in scripts)]
    own_modules = {path.partition("/")[0].removesuffix(".py") for path, _ in scripts}
    defined: dict[str, list[tuple[str, ast.AST]]] = defaultdict(list)
    imported: dict[str, str] = {}
    for label, statement, names in top_level(cells):
        if isinstance(statement, ast.stmt):
            imported |= dict(_imports(statement))
            # Like Python, take the last definition in each file.
            for name in names if not isinstance(statement, ast.Import | ast.ImportFrom) else ():
                file = label.partition(",")[0]
                others = [each for each in defined[name] if each[0].partition(",")[0] != file]
                defined[name] = [*others, (label, statement)]
    waiting = [function, imported.get(function, "").rpartition(".")[2]]
    for name in waiting:
        for label, tree in defined.get(name, ()):
            local = set(_locals(tree))
            for part in ast.walk(tree):
                used = _used(part, imported, local)
                own = used.partition(".")[0] in own_modules or used in defined
                if own and used.rpartition(".")[2] not in waiting:
                    waiting.append(used.rpartition(".")[2])
                if not own and (problem := _problem(rules, part, used, imported)):
                    return f"{problem} ({label}, line {getattr(part, 'lineno', 1)})."
    return ""


def _locals(tree: ast.AST) -> Iterator[str]:
    for part in ast.walk(tree):
        if isinstance(part, ast.arg):
            yield part.arg
        elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
            yield part.id


def _imports(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, and the full name that it stands for."""
    for part in ast.walk(statement):
        if isinstance(part, ast.Import):
            for each in part.names:
                top = each.name.partition(".")[0]
                yield (each.asname, each.name) if each.asname else (top, top)
        elif isinstance(part, ast.ImportFrom):
            yield from (
                (each.asname or each.name, f"{part.module}.{each.name}") for each in part.names
            )


def _used(part: ast.AST, imported: dict[str, str], local: set[str]) -> str:
    """The full name that this part refers to; `.name` for a method called on a value."""
    if isinstance(part, ast.Name):
        return "" if part.id in local else imported.get(part.id, part.id)
    if isinstance(part, ast.Attribute):
        owner = _used(part.value, imported, local)
        modules = {full.partition(".")[0] for full in imported.values()}
        return f"{owner}.{part.attr}" if owner.partition(".")[0] in modules else ""
    if isinstance(part, ast.Call) and isinstance(part.func, ast.Attribute):
        on_self = isinstance(part.func.value, ast.Name) and part.func.value.id == "self"
        return "" if on_self or _used(part.func, imported, local) else f".{part.func.attr}"
    return "@" if isinstance(getattr(part, "op", None), ast.MatMult) else ""


def _problem(rules: Rules, part: ast.AST, used: str, imported: dict[str, str]) -> str:
    if not rules.loops and (isinstance(part, _LOOPS) or used in _HIDDEN_LOOPS):
        return "This step allows no loops. Use whole-array operations"
    for banned in rules.banned:
        full = f"numpy{banned[2:]}" if banned.startswith("np.") else banned
        last = banned.rpartition(".")[2]
        same_name = used.rpartition(".")[2] == last and (last == banned or used.startswith("."))
        starred = used == last and imported.get("*") == f"{full.rpartition('.')[0]}.*"
        if used and (f"{used}.".startswith(f"{full}.") or same_name or starred):
            return f"This step does not allow {banned}"
    module = used.partition(".")[0]
    is_imported = module in {full.partition(".")[0] for full in imported.values()}
    if rules.imports is not None and is_imported and module not in rules.imports:
        return (
            f"This step does not allow {module}. It allows "
            f"{', '.join(rules.imports) or 'no imports'}"
        )
    return ""
