"""Rules on code, read from its syntax. They guide honest work; confinement is the guard."""

import ast
from collections.abc import Iterator

from grader.exercise.schema import Rules
from grader.submission.code import Code
from grader.syntax import is_stub, top_level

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
_SAME = {f"numpy.a{each}": f"numpy.{each}" for each in ("max", "min", "round")}


class _Module:
    """What one of the student's files defines and imports."""

    def __init__(self, cells: list[tuple[str, str]]) -> None:
        self.defined: dict[str, tuple[str, ast.stmt]] = {}
        self.imported: dict[str, str] = {}
        for label, statement, names in top_level(cells):
            if isinstance(statement, BaseException):
                continue
            self.imported |= dict(_imports(statement))
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Assign):
                inside = [each for each in ast.walk(statement) if isinstance(each, ast.FunctionDef)]
                self.defined |= {each.name: (label, each) for each in inside}
            # As in loading, the last definition counts, unless it is a stub.
            elif not (is_stub(statement) and names[0] in self.defined):
                self.defined |= dict.fromkeys(names, (label, statement))


def broken_rule(rules: Rules, function: str, code: Code) -> str:
    """The first rule broken by the function, or by anything in the student's files that it uses."""
    modules = {"": _Module(code.cells)}
    for path, data in code.siblings.items():
        if path.endswith(".py"):
            dotted = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            modules[dotted] = _Module([(path, data.decode(errors="replace"))])

    def own(module: str, used: str) -> list[tuple[str, str]]:
        """Where the student defines a name that is used in `module`."""
        starred = [full[:-2] for key, full in modules[module].imported.items() if key[0] == "*"]
        places = [(module, used), used.rpartition(".")[::2], *((each, used) for each in starred)]
        return [(m, n) for m, n in places if m in modules and n in modules[m].defined][:1]

    waiting = own("", function) or own("", modules[""].imported.get(function, ""))
    for module, name in waiting:
        label, tree = modules[module].defined[name]
        imported, local = modules[module].imported, set(_locals(tree))
        for part in _executed(tree):
            used = _used(part, imported, local)
            found = own(module, used)
            waiting += [each for each in found if each not in waiting]
            is_own = found or (
                used
                and any(
                    each.partition(".")[0] == used.partition(".")[0] for each in modules if each
                )
            )
            if not is_own and (problem := _problem(rules, part, used, imported)):
                return f"{problem} ({label}, line {getattr(part, 'lineno', 1)})."
    return ""


def _executed(tree: ast.AST) -> Iterator[ast.AST]:
    """Every part, less the type annotations."""
    parts = [tree]
    for part in parts:
        yield part
        notes = (getattr(part, "annotation", None), getattr(part, "returns", None))
        parts += [each for each in ast.iter_child_nodes(part) if each not in notes]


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
            for each in part.names:
                bound = f"*{part.module}" if each.name == "*" else each.asname or each.name
                yield bound, f"{part.module}.{each.name}"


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
    used = _SAME.get(used, used)
    for banned in rules.banned:
        full = f"numpy{banned[2:]}" if banned.startswith("np.") else banned
        full = _SAME.get(full, full)
        last = banned.rpartition(".")[2]
        same_name = used.rpartition(".")[2] == last and (last == banned or used.startswith("."))
        starred = used == last and f"*{full.rpartition('.')[0]}" in imported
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
