"""Wrong versions of an answer, made by applying each slip to each part of its tree."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from grader.judge.slips import RULES
from grader.maths.model import Model
from grader.maths.operations import data_args
from grader.maths.tree import KINK, MathsError, Node, number, walk

# Parts rebuilt for one answer. A very deep model gets only the likeliest mutants.
MAX_WORK = 60_000


class Mutant(NamedTuple):
    diagnosis: str
    tree: Node
    feedback: str


class Mutator:
    def __init__(
        self, model: Model, answer: Node, given: Iterable[str], constants: Iterable[str] = ()
    ) -> None:
        """`given` names stay as they are. `constants` are numbers in the student's own text."""
        self.model, self.answer = model, answer
        self.root, self.named = model.inline(answer, given)
        self.parts = walk(self.root)
        self.constants = [number(each) for each in list(dict.fromkeys(constants))[:8]]
        self.reached = model.reached(answer)

    def shape(self, tree: Node) -> tuple[int, ...] | None:
        try:
            return self.model.shape(tree)
        except MathsError:
            return None

    @cached_property
    def owners(self) -> dict[Node, str]:
        """For each part that holds data, the nearest named quantity that it is computed for."""
        owners = {self.root: ""}
        for part in reversed(self.parts):
            if part in owners:
                owners[part] = self.named.get(part, owners[part]) if part is not self.root else ""
                for arg in data_args(part):
                    owners[arg] = owners.get(arg) or owners[part]
        return owners

    def mutants(self) -> Iterator[Mutant]:
        seen, work = {self.root}, 0
        for diagnosis, rule in RULES:
            for at in reversed(range(len(self.parts))):
                part = self.parts[at]
                if part not in self.owners or part is KINK:
                    continue
                for replacement, sentence in rule(self, part):
                    changed = {part: replacement}
                    for above in self.parts[at + 1 :]:
                        if not changed.keys().isdisjoint(above.args):
                            changed[above] = above.with_args(
                                *[changed.get(a, a) for a in above.args]
                            )
                    work += len(changed)
                    if work > MAX_WORK:
                        return
                    if changed[self.root] not in seen:
                        seen.add(changed[self.root])
                        owner = self.owners[part] if part.args else ""
                        place = f" Look at how you get {owner}." if owner else ""
                        yield Mutant(diagnosis, changed[self.root], sentence + place)
