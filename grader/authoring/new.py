"""`grade new`: a short exercise that works, to edit into your own."""

import json
from pathlib import Path

from grader.errors import GraderError
from grader.exercise.declarations import NAME
from grader.exercise.document import json_schema
from grader.exercise.schema import CourseKeys, ExerciseKeys
from grader.files import write_atomically

_EXAMPLE = Path(__file__).with_name("example")


def write_schemas(folder: Path) -> list[Path]:
    paths = {
        folder / "exercise.schema.json": ExerciseKeys,
        folder / "course.schema.json": CourseKeys,
    }
    for path, schema in paths.items():
        write_atomically(path, json.dumps(json_schema(schema), indent=1) + "\n")
    return list(paths)


def new_exercise(name: str, course: Path) -> list[Path]:
    if not NAME.fullmatch(name.replace("-", "_")) or name == "course":
        raise GraderError(f"{name} cannot be an exercise's name. Use letters, digits, - and _.")
    solutions = course.parent / "solutions"
    files = {
        course / f"{name}.yaml": "exercise.yaml",
        solutions / f"{name}.txt": "solution.txt",
        solutions / f"{name}.py": "solution.py.txt",
    }
    if taken := [path for path in files if path.exists()]:
        raise GraderError(f"{taken[0]} exists already. Choose another name.")
    for path, example in files.items():
        write_atomically(path, (_EXAMPLE / example).read_bytes())
    write_schemas(course)
    return list(files)
