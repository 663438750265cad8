"""Reading and checking one step."""

import keyword
import math
import re

from msgspec import structs

from grader.exercise.declarations import NAME, Declarations
from grader.exercise.problems import Place
from grader.exercise.schema import Answer, Defaults, StepKeys
from grader.exercise.types import Mistake, Step
from grader.maths.reading import Reading

MAX_OPTIONS = 26


def read_step(keys: StepKeys, place: Place, declared: Declarations, defaults: Defaults) -> Step:
    problems = declared.problems
    step = Step(**structs.asdict(keys), line=problems.line(place))
    if not NAME.fullmatch(step.id) or (step.kind == "function" and keyword.iskeyword(step.id)):
        problems.add((*place, "id"), f"{step.id} cannot be an id. Use letters, digits and _.")
    _precision(step, place, declared, defaults)
    step.rules = step.rules or (defaults.rules if step.kind == "function" else None)
    step.seconds, step.memory = step.seconds or defaults.seconds, step.memory or defaults.memory
    readings = _answers(step, step.answer, (*place, "answer"), declared)
    step.answers = {part: each.tree for part, each in readings.items()}
    step.written = {part: each.written for part, each in readings.items()}
    for at, mistake in enumerate(step.mistakes):
        where = (*place, "mistakes", at)
        wrong = _answers(step, mistake.answer, where, declared)
        if wrong and step.answers and not wrong.keys() <= step.answers.keys():
            problems.add(where, "Write the mistake like the answer, with the same named parts.")
        trees = {part: each.tree for part, each in wrong.items()}
        step.foreseen.append(Mistake(trees, mistake.feedback, problems.line(where)))
    for key, text in step.changes.items():
        where = (*place, "with", key)
        if declared.is_known(key, where) and (reading := declared.read(text, where)):
            step.changed[key] = reading.tree
    if step.when and (reading := declared.read(step.when, (*place, "when"))):
        step.condition = reading.tree
        if declared.model.shape(reading.tree):
            problems.add((*place, "when"), "when must be one condition. Try min(...) or max(...).")
    if step.kind == "choice":
        _choice(step, place, declared)
    elif step.kind != "essay" and step.answer is None and not (step.hidden or step.python):
        if (*place, "answer") not in problems.lines:
            problems.add(place, f"Step {step.id} has no answer. Add `answer:`.")
    elif step.answers:
        _names(step, place, declared)
    if step.python:
        _checker(step, place, declared)
    return step


def _answers(
    step: Step, answer: Answer | None, place: Place, declared: Declarations
) -> dict[str, Reading]:
    if isinstance(answer, dict) and step.kind != "function":
        declared.problems.add(place, "Only a function has named parts. Make this several steps.")
        return {}
    texts = answer if isinstance(answer, dict) else {} if answer is None else {"": answer}
    if step.hidden and not any(texts.values()):
        return {}  # a handout keeps the names of the parts, and nothing else
    readings = {part: declared.read(text, (*place, part)) for part, text in texts.items()}
    return {part: each for part, each in readings.items() if each}


def _precision(step: Step, place: Place, declared: Declarations, defaults: Defaults) -> None:
    asked = sum(each is not None for each in (step.decimals, step.figures, step.tolerance))
    if asked > 1:
        declared.problems.add(place, "Keep only one of decimals, figures and tolerance.")
    if not asked:
        step.decimals, step.figures = defaults.decimals, defaults.figures
    if step.tolerance is not None:
        percent = step.tolerance.endswith("%")
        try:
            step.margin = float(step.tolerance.removesuffix("%")) / (100 if percent else 1)
        except ValueError:
            step.margin = math.nan
        step.relative = percent or step.kind == "function"
        if not 0 <= step.margin < math.inf:
            declared.problems.add((*place, "tolerance"), "Write a tolerance as 0.01 or as 1%.")


def _choice(step: Step, place: Place, declared: Declarations) -> None:
    right = sum(option.correct for option in step.options)
    step.select = step.select or ("all" if right > 1 else "one")
    if not 2 <= len(step.options) <= MAX_OPTIONS:
        message = f"Give this choice from 2 to {MAX_OPTIONS} options."
    elif not right and not step.hidden:
        message = "No option is right. Add `correct: true` to one."
    elif right > 1 and step.select == "one":
        message = "Several options are right. Remove `select: one`."
    elif len({option.text for option in step.options}) < len(step.options):
        message = "Two options have the same text. Reword one."
    else:
        return
    declared.problems.add(place, message)


def _names(step: Step, place: Place, declared: Declarations) -> None:
    model, problems = declared.model, declared.problems
    listed = "arguments" if step.kind == "function" else "using"
    known = [declared.is_known(word, (*place, listed)) for word in step.using or step.arguments]
    if step.kind != "function" or step.python or not all(known):
        return
    if len(set(step.arguments)) < len(step.arguments):
        problems.add((*place, listed), "An argument is listed twice. Remove one.")
    if any(map(keyword.iskeyword, step.arguments)):
        problems.add((*place, listed), "A Python keyword cannot be an argument. Rename it.")
    needed = set().union(*(model.inputs(tree, step.arguments) for tree in step.answers.values()))
    changing = {
        key for key, each in declared.variables.items() if each.vary or not each.is_constant
    }
    if missing := sorted(needed & (changing | model.indices.keys()) - set(step.arguments)):
        message = f"The answer depends on {', '.join(missing)}. Add it to arguments."
        problems.add((*place, listed), message)


def _checker(step: Step, place: Place, declared: Declarations) -> None:
    problems = declared.problems
    found = re.fullmatch(r"((?:[\w-]+/)*[\w.-]+\.py):\w+", step.python or "")
    if not found:
        message = "Write python as file.py:function."
    elif not (problems.path.parent / found[1]).is_file():
        message = f"{found[1]} is not beside the exercise. Create it."
    elif step.answer is not None:
        message = "Keep either python or answer. A checker gets references from define."
    else:
        source = (problems.path.parent / found[1]).read_text("utf-8", "replace")
        step.references = re.findall(r"""["'](\w[\w.-]{0,99})["']""", source)
        data = [word for word in step.references if problems.path.with_name(word).is_file()]
        step.reads = [found[1], *data]
        return
    problems.add((*place, "python"), message)
