"""The answer sheet: `id: answer`, with indented lines continuing it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from grader.errors import closest

_START = re.compile(r"(?:[-*•] +|\d{1,3}[.)] +)?([^\W\d][\w -]{0,70}?) *([:：=])(.*)")
_VARIANT = re.compile(r"#\s*variant\s*:\s*(\w+) for (.*)", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))
MAX_NOTES = 10


class Answer(NamedTuple):
    text: str
    line: int
    # Why the text cannot be marked, if it cannot.
    problem: str = ""
    for_staff: bool = False


class Sheet(NamedTuple):
    answers: dict[str, Answer]
    notes: list[str]
    # For a blank step: the line that may have been meant for it.
    misspelt: dict[str, str]
    student: str | None = None
    variant: str | None = None

    @property
    def is_answered(self) -> bool:
        return any(answer.text for answer in self.answers.values())


class Entry(NamedTuple):
    """One answer, or stray text if `step` is None. `at` has its line numbers, from 0."""

    step: str | None
    label: str
    lines: list[str]
    at: list[int]


def variant_line(code: str, student: str) -> str:
    return f"# Variant: {code} for {student}"


def read_sheet(text: str, kinds: Mapping[str, str], *, handed_in: bool = False) -> Sheet:
    """`kinds` has the kind of each step, by id."""
    answers: dict[str, Answer] = {}
    notes: list[str] = []
    misspelt = {}
    found = entries(text, kinds)
    for entry in found:
        line, typed = entry.at[0] + 1, "\n".join(entry.lines).strip()
        if entry.step is None:
            meant = closest(entry.label, kinds) if entry.label and len(notes) < MAX_NOTES else None
            if meant:
                misspelt[meant] = f"Line {line} has {entry.label}. Did you mean {meant}?"
                notes.append(f"line {line}: there is no step {entry.label}. Did you mean {meant}?")
            elif answers:  # anything above the first answer is a title
                notes.append(
                    f"line {line} is not part of an answer. Indent it to continue the answer "
                    "above, or start it with # to make it a comment."
                )
            continue
        earlier = answers.get(entry.step)
        if not earlier or not earlier.text:
            answers[entry.step] = Answer(typed, line)
            if "\ufffd" in typed:
                problem = "This line is not UTF-8 text. Save the file as UTF-8."
                answers[entry.step] = Answer(typed, line, problem, handed_in)
        elif typed and typed.split() != earlier.text.split():
            twice = f"There are two answers, on lines {earlier.line} and {line}. Keep one."
            answers[entry.step] = earlier._replace(problem=twice)
    if found and not answers and not notes:
        notes.append(f"no line starts with a step's id, as in `{next(iter(kinds))}: ...`.")
    header = next(filter(None, (_VARIANT.match(line.strip()) for line in text.splitlines())), None)
    student, code = (header[2].strip(), header[1].lower()) if header else (None, None)
    return Sheet(answers, notes[:MAX_NOTES], misspelt, student, code)


def entries(text: str, kinds: Mapping[str, str]) -> list[Entry]:
    any_case = {step.lower(): step for step in kinds}
    found: list[Entry] = []
    for at, raw in enumerate(text.splitlines()):
        raw = raw.translate(_INVISIBLE).replace("\xa0", " ").replace("\t", " ")
        line, last = raw.strip(), found[-1] if found else None
        indented, kind = raw[:1].isspace(), kinds.get(last.step or "") if last else None
        if not line or (line.startswith("#") and not (indented and kind == "essay")):
            continue
        start = _START.match(line)
        label = re.sub("[ -]+", "_", start[1]) if start else ""
        step = label if label in kinds else any_case.get(label.lower())
        # Under a derivation, or indented, `p = ...` is mathematics and not the answer to p.
        is_label = start and (start[2] != "=" or (step and not indented and kind != "derivation"))
        if kind == "essay" and label not in kinds:  # a sentence may well start "Loss: "
            meant = closest(label, kinds)
            is_label = is_label and meant and not re.search(rf"^{meant}:", text, re.MULTILINE)
        if start and is_label and step and not (indented and kind == "essay"):
            found.append(Entry(step, label, [_uncommented(start[3], kinds[step])], [at]))
        elif last and (indented or (not is_label and _continues(last, line, at, kind))):
            last.lines.append(_uncommented(line, kind))
            last.at.append(at)
        else:
            found.append(Entry(None, label, [line], [at]))
    return found


def _continues(last: Entry, line: str, at: int, kind: str | None) -> bool:
    """An unindented line goes on from the one above if it is the first text, or mathematics."""
    if kind == "essay" or last.step is None or line.startswith(("---", "===", "```")):
        return kind == "essay"
    adjacent = at == last.at[-1] + 1
    if not any(each.strip() for each in last.lines):
        return adjacent or line[0] in "=["
    return adjacent and (line[0] in "=[(+-−\\." or line[0].isdigit())


def _uncommented(text: str, kind: str | None) -> str:
    return text if kind in ("essay", "choice") else text.partition("#")[0]


def with_answer(text: str, kinds: Mapping[str, str], step: str, answer: str) -> str:
    """The sheet with a new answer. What it replaces stays above it, as a comment."""
    lines = text.splitlines()
    first, *rest = answer.splitlines() or [""]
    new = [f"{step}:", *(f"  {line}" for line in (first, *rest))] if rest else [f"{step}: {first}"]
    place, placeholder = len(lines), False
    for entry in (each for each in entries(text, kinds) if each.step == step):
        placeholder = entry.lines == [""]
        for at in entry.at:
            lines[at] = f"# was {lines[at]}"
        place = entry.at[-1] + 1
    lines[place - placeholder : place] = new
    newline = "\r\n" if "\r\n" in text else "\n"
    return "".join(line + newline for line in lines)
