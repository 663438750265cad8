"""Autograders for platforms. Each carries this package, since it is not on PyPI."""

import io
import zipfile
from importlib import metadata
from pathlib import Path

from grader.errors import GraderError
from grader.exercise.types import Exercise
from grader.files import digest, write_atomically

_PACKAGE = Path(__file__).resolve().parent.parent
# Each platform's scripts, by the name that they get.
_SCRIPTS = {
    "gradescope": {"setup.sh": "setup.sh", "run_autograder": "run_autograder"},
    "prairielearn": {"run.sh": "run.sh"},
    "github": {"autograder.py": "autograder.py.txt", "grade.yml": "grade.yml"},
}
_EXECUTABLE = (".sh", "run_autograder")


def autograder_files(
    platform: str,
    course: dict[str, bytes],
    exercises: list[Exercise],
    roster: Path | None,
    repository: str,
) -> dict[str, bytes]:
    files = {f"course/{path}": content for path, content in course.items()}
    for path in sorted(_PACKAGE.rglob("*")):
        inside = path.relative_to(_PACKAGE.parent)
        if path.is_file() and not {"__pycache__", "bundled"} & set(inside.parts):
            files[inside.as_posix()] = path.read_bytes()
    files["requirements.txt"] = "".join(f"{each}\n" for each in _requirements(exercises)).encode()
    if roster:
        files["roster.csv"] = roster.read_bytes()
    for name, script in _SCRIPTS[platform].items():
        text = (Path(__file__).with_name("scripts") / script).read_text("utf-8")
        text = text.replace("@OPTIONS@", "--roster roster.csv" * bool(roster))
        files[name] = text.replace("@REPOSITORY@", repository).encode()
    return files


def _requirements(exercises: list[Exercise]) -> list[str]:
    packages = {package for exercise in exercises for package in exercise.packages}
    providers = metadata.packages_distributions() if packages else {}
    # A guess from the import name could install a stranger's package.
    if missing := sorted(packages - providers.keys()):
        raise GraderError(
            f"The course allows {missing[0]}, which is not installed here. Install it."
        )
    own = [each for each in metadata.requires("stepgrade") or () if "extra ==" not in each]
    return [*own, *sorted({each for package in packages for each in providers[package]})]


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            info.create_system = 3  # Unix, so that the modes count even when made on Windows
            info.external_attr = (0o100755 if name.endswith(_EXECUTABLE) else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    write_atomically(path, data.getvalue())


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Replaces only what an earlier export wrote, and only if nobody has changed it since."""
    record = folder / ".stepgrade-export"
    lines = record.read_text("utf-8").splitlines() if record.is_file() else []
    earlier = {name: check for check, _, name in (line.partition(" ") for line in lines)}
    # Whatever else is there might be a secret, and would be handed out with the rest.
    if not earlier and any(path.name[0] != "." for path in folder.glob("*")):
        raise GraderError(
            f"{folder} is not empty, and is not an earlier export. Choose another --out."
        )
    present = [name for name in {*earlier, *files} if (folder / name).is_file()]
    for name in present:
        if digest((folder / name).read_bytes()) not in (
            earlier.get(name),
            digest(files.get(name, b"")),
        ):
            raise GraderError(
                f"{folder / name} has been changed since it was exported. Choose another --out."
            )
    for name in set(present) - files.keys():
        (folder / name).unlink()
    write_atomically(record, "".join(f"{digest(each)} {name}\n" for name, each in files.items()))
    for name, content in files.items():
        write_atomically(folder / name, content)
        if name.endswith(_EXECUTABLE):
            (folder / name).chmod(0o755)
