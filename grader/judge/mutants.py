"""Wrong versions of an answer, made by applying each slip to each part of its tree."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from grader.judge.slips import RULES, Change, Rule, written_out
from grader.maths.model import Model
from grader.maths.operations import data_args
from grader.maths.tree import KINK, MathsError, Node, name, number, substitute, walk

# Parts rebuilt for one answer. A very deep model gets only the likeliest mutants.
MAX_WORK = 60_000


class Mutant(NamedTuple):
    diagnosis: str
    tree: Node
    feedback: str


class Mutator:
    def __init__(
        self,
        model: Model,
        answer: Node,
        given: Collection[str],
        shown: Collection[str],
        constants: Iterable[str] = (),
        taken: Iterable[str] = (),
    ) -> None:
        """`given` names stay as they are, and only `shown` ones are mentioned.

        `constants` are the numbers in the student's own text. The student has `taken` some
        quantities ready-made, so their slip cannot be inside one of those.
        """
        self.shown = shown
        self.model, self.answer = model, answer
        self.root, self.named = model.inline(answer, given)
        self.parts = walk(self.root)
        self.constants = [number(each) for each in list(dict.fromkeys(constants))[:8]]
        self.reached = model.reached(answer)
        self._taken = {model.inline(name(each), given)[0] for each in taken}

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

    @cached_property
    def _users(self) -> dict[Node, list[Node]]:
        users: dict[Node, list[Node]] = {part: [] for part in self.parts}
        for part in self.owners:
            for arg in dict.fromkeys(data_args(part)):
                users[arg].append(part)
        return users

    def _inside(self, rule: Rule, part: Node) -> Iterator[Change]:
        """Slips within an operation that a student writes out, such as the softmax."""
        if whole := written_out(part):
            given = set(walk(part))
            for inner in (
                each for each in reversed(walk(whole)) if each not in given and each.args
            ):
                for replacement, sentence in rule(self, inner):
                    yield substitute(whole, {inner: replacement}), sentence

    def _slips(self, rule: Rule, part: Node) -> Iterator[Change]:
        if part in self._taken:
            for replacement, sentence in rule(self, part):
                if not replacement.args or replacement in self.named or part in walk(replacement):
                    yield replacement, sentence
            return
        owner = self.owners[part] if part.args and self.owners[part] in self.shown else ""
        for replacement, sentence in chain(rule(self, part), self._inside(rule, part)):
            yield replacement, sentence + f" Look at how you get {owner}." * bool(owner)

    def _nearest(self, count: int | None) -> list[Node]:
        """The parts that hold data, from the answer down."""
        found = [self.root]
        for part in found:
            found += [
                arg
                for arg in dict.fromkeys(data_args(part))
                if arg not in found and arg is not KINK and part not in self._taken
            ]
            if count and len(found) >= count:
                break
        return found

    def _changes(self, rule: Rule, parts: list[Node]) -> Iterator[tuple[Node, Node, str]]:
        """Each slip everywhere that a part is used; then, if it is shared, at one use only."""
        slips = []
        for part in parts:
            for replacement, sentence in self._slips(rule, part):
                slips.append((part, replacement, sentence))
                yield slips[-1]
        for part, replacement, sentence in slips:
            for user in self._users[part] if part.args and self._users[part][1:] else ():
                yield user, user.with_arg(user.args.index(part), replacement), sentence

    def mutants(self, reach: int | None = None) -> Iterator[Mutant]:
        """With `reach`, only about that many parts are changed: those nearest the answer."""
        parts = self._nearest(reach)
        seen, work = {self.root}, 0
        places = {part: at for at, part in enumerate(self.parts)}
        for diagnosis, rule in RULES:
            for part, replacement, sentence in self._changes(rule, parts):
                changed = {part: replacement}
                for above in self.parts[places[part] + 1 :]:
                    if not changed.keys().isdisjoint(above.args):
                        changed[above] = above.with_args(*[changed.get(a, a) for a in above.args])
                work += len(changed)
                if work > MAX_WORK:
                    return
                if changed[self.root] not in seen:
                    seen.add(changed[self.root])
                    yield Mutant(diagnosis, changed[self.root], sentence)
