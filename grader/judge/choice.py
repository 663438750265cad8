"""Choice steps."""

import re
import unicodedata
from string import ascii_lowercase

from grader.exercise.schema import Option
from grader.exercise.types import Step
from grader.judge.paper import Paper
from grader.judge.result import StepResult
from grader.maths.tree import LimitError, MathsError

MAX_LENGTH = 4000


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("−", "-")
    return re.sub(r"[\s$`\"“”]", "", text).rstrip(".;")


def _by_letter(text: str, count: int) -> set[int] | None:
    words = re.findall(r"[^\s,;&+/()\[\].'\"“”‘’]+", unicodedata.normalize("NFKC", text).lower())
    words = [word for word in words if word not in ("and", "option", "options")]
    letters = "".join(words)
    # Run together, letters must be in order, so that "bad" is not b, a and d.
    in_order = all(list(word) == sorted(set(word)) for word in words)
    if letters and in_order and set(letters) <= set(ascii_lowercase[:count]):
        return {ascii_lowercase.index(letter) for letter in letters}
    return None


def _by_text(text: str, texts: list[str]) -> set[int] | None:
    def one(piece: str) -> int | None:
        """Letter case counts only where it tells two options apart."""
        for fold in (str, str.casefold):
            matches = [
                at
                for at, option in enumerate(map(_plain, texts))
                for label in ("", "(@)", "@)", "@.", "@:", "@-")
                if fold(_plain(piece)) == fold(label.replace("@", ascii_lowercase[at]) + option)
            ]
            if len(matches) == 1:
                return matches[0]
        return None

    for separator in ("\0", "\n", "[\n;]", "[\n;,]", r"[\n;,]|\band\b"):
        found = [one(piece) for piece in re.split(separator, text) if piece.strip()]
        if found and None not in found:
            return {at for at in found if at is not None}
    return None


def judge(paper: Paper, step: Step, text: str) -> StepResult:
    if len(text) > MAX_LENGTH:
        raise LimitError(f"A choice may have {MAX_LENGTH:,} characters.")
    options = paper.variant.options(step)
    texts = [paper.filled(option.text, step) for option in options]
    picked = _by_text(text, texts)
    text = re.sub(r"\s#.*", "", text)
    picked, lettered = picked or _by_text(text, texts), _by_letter(text, len(options))
    if picked and lettered and picked != lettered:
        if not re.fullmatch(r"(\(\w\)[\s,]*)+", text):
            raise MathsError(
                f"{text} is both a letter and the text of another option. Write the letter in "
                "brackets, such as (a)."
            )
        picked = None
    picked = picked or lettered
    last = ascii_lowercase[len(options) - 1]
    if not picked:
        raise MathsError(f"Give a letter from a to {last}, or an option's whole text.")
    letters = ", ".join(ascii_lowercase[at] for at in sorted(picked))
    if step.select == "one" and len(picked) > 1:
        raise MathsError(f"This picks {letters}. Pick one option.")
    result = _marked(paper, step, [options[at] for at in sorted(picked)])
    result.read_as = letters
    return result


def _marked(paper: Paper, step: Step, picked: list[Option]) -> StepResult:
    wrong = [option for option in picked if not option.correct]
    right, wanted = len(picked) - len(wrong), sum(option.correct for option in step.options)
    feedback = [
        paper.filled(option.feedback, step) for option in wrong or picked if option.feedback
    ]
    if right == wanted and not wrong:
        return StepResult(status="correct", feedback=" ".join(feedback))
    if not wrong:
        feedback = ["What you picked is right, and there is more."]
    share = max(right - len(wrong), 0) / wanted
    return StepResult(
        status="partial" if share else "wrong",
        score=share,
        diagnosis="authored" if wrong and feedback else None,
        feedback=" ".join(feedback) or ("Not every pick is right." if right else "That is not it."),
        fingerprint=" ".join(sorted(str(step.options.index(option)) for option in picked)),
    )
