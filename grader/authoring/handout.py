"""Copies of a course: the whole of it for a grader, and a handout for students."""

from pathlib import Path
from typing import Any

import yaml

from grader.errors import GraderError
from grader.exercise.course import SETTINGS, Course
from grader.exercise.secrets import secret_names, shown_slots
from grader.exercise.types import Exercise, Step

# All that a student needs in order to attempt a hidden step.
_SHOWN_KEYS = (
    "id", "kind", "prompt", "points", "hidden", "decimals", "figures", "tolerance", "using",
    "unit", "any_order", "arguments", "starter", "rules", "shuffle",
)  # fmt: skip


def course_files(course: Course, exercises: list[Exercise], *, handout: bool) -> dict[str, bytes]:
    """By path inside the course's folder. Only what an exercise names is copied."""
    files = {SETTINGS: course.settings_data}
    if handout:
        settings = _parsed(course.settings_data)
        settings.pop("private_seed", None)
        files[SETTINGS] = _dumped(settings)
    for exercise in exercises:
        path = Path(exercise.path)
        steps = [step for step in exercise.steps if not (handout and step.hidden)]
        named = {*exercise.files, *(file for step in steps for file in step.reads)}
        files |= {file: (path.parent / file).read_bytes() for file in named}
        files[path.name] = _public(exercise) if handout else path.read_bytes()
    hidden = [step for each in exercises for step in each.steps if step.hidden and step.reads]
    if handout and (shared := [step for step in hidden if step.reads[0] in files]):
        raise GraderError(
            f"{shared[0].reads[0]} checks the hidden step {shared[0].id} and a visible one too. "
            "Move the hidden step's checker to a file of its own."
        )
    return files


def _public(exercise: Exercise) -> bytes:
    """Written afresh, so that no comment comes along."""
    document, secret = _parsed(Path(exercise.path).read_bytes()), secret_names(exercise)
    for section in document.keys() & {"define", "variables"}:
        document[section] = {
            key: each for key, each in document[section].items() if key not in secret
        }
    document["steps"] = [
        _without_key(keys, step) if step.hidden else keys
        for keys, step in zip(document["steps"], exercise.steps, strict=True)
    ]
    return _dumped(document)


def _without_key(keys: dict[str, Any], step: Step) -> dict[str, Any]:
    kept = (*_SHOWN_KEYS, "with") if shown_slots(step) else _SHOWN_KEYS
    shown = {key: each for key, each in keys.items() if key in kept}
    if isinstance(step.answer, dict):
        shown["answer"] = dict.fromkeys(step.answer, "")
    if step.options:
        shown |= {"select": step.select, "options": [{"text": each.text} for each in step.options]}
    return shown


def _parsed(data: bytes) -> dict[str, Any]:
    return yaml.load(data, yaml.BaseLoader) or {}


class _Dumper(yaml.BaseDumper):
    """Like the loader, it knows only text, lists and mappings."""


_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, "|" if "\n" in text else None
    ),
)
_Dumper.add_representer(
    list, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items)
)
_Dumper.add_representer(
    dict, lambda dumper, items: dumper.represent_mapping("tag:yaml.org,2002:map", items)
)


def _dumped(document: dict[str, Any]) -> bytes:
    text = yaml.dump(
        document,
        Dumper=_Dumper,
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=None,
        width=100,
    )
    return text.encode()
