"""What a student's code may import: the standard library, numpy, its own files, and a few more."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np


def allowed_packages(packages: tuple[str, ...]) -> tuple[frozenset[str], list[Path]]:
    """The top-level modules of numpy, of `packages` and of what they need; and their files."""
    home = Path(np.__file__).parent
    modules, paths = {"numpy"}, {home, home.with_name("numpy.libs")}
    if packages:
        from importlib import metadata

        providers = metadata.packages_distributions()
        waiting = [each for package in packages for each in providers.get(package, [package])]
        for wanted in waiting:
            try:
                distribution = metadata.distribution(wanted)
            except metadata.PackageNotFoundError:
                continue
            tops = {file.parts[0] for file in distribution.files or ()} - {"..", "__pycache__"}
            modules |= {top.partition(".")[0] for top in tops}
            paths |= {Path(str(distribution.locate_file(top))) for top in tops}
            needs = [each for each in distribution.requires or () if "extra ==" not in each]
            waiting += {re.split(r"[^\w.-]", each)[0] for each in needs} - set(waiting)
    return frozenset(modules), sorted(paths)


class _Gate:
    """Gives a clear message on every system. On Linux the files are unreadable as well."""

    def __init__(self, allowed: frozenset[str]) -> None:
        self.allowed = allowed

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        known = name in self.allowed or name in sys.stdlib_module_names or name.startswith("_")
        if path is None and not known:
            raise ModuleNotFoundError(f"{name} is not available in this exercise", name=name)


def unlist_modules() -> None:
    """Whatever else is loaded already must not be importable either."""
    kept = {"numpy", "msgspec", *sys.stdlib_module_names}
    for name in list(sys.modules):
        if name.partition(".")[0] not in kept and not name.startswith("_"):
            _UNLISTED.append(sys.modules.pop(name))


def restrict_imports(modules: frozenset[str], files: Iterable[str]) -> None:
    sys.meta_path.insert(
        0, _Gate(modules | {path.partition("/")[0].removesuffix(".py") for path in files})
    )
    sys.path.insert(0, os.getcwd())  # noqa: PTH109 - sys.path holds text


# Keeps the child's own modules alive once they can no longer be imported.
_UNLISTED: list[object] = []
