"""Reading an exercise's sizes, variables and definitions into a model."""

import contextlib
import re

import numpy as np

from grader.errors import did_you_mean
from grader.exercise.problems import Place, Problems
from grader.exercise.schema import ExerciseKeys, Grid, VariableKeys
from grader.exercise.types import Variable
from grader.exercise.values import match_sizes
from grader.maths.arrays import dimensions
from grader.maths.evaluate import Evaluator
from grader.maths.model import Model
from grader.maths.reading import Reading, read
from grader.maths.scanner import UnknownNameError
from grader.maths.tree import MathsError, Node, ShapeError, number

AUTHORS_BUDGET = 50_000_000
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,63}")


class Declarations:
    def __init__(self, keys: ExerciseKeys, problems: Problems) -> None:
        self.problems = problems
        self.variables: dict[str, Variable] = {}
        self.written: dict[str, Node] = {}
        # Names whose own error has been reported. Errors that follow from them are not.
        self.broken = {
            str(place[1])
            for place in problems.lines
            if len(place) == 2 and place[0] in ("sizes", "variables", "define")
        } - {*keys.sizes, *keys.variables, *keys.define}
        self.later = set(keys.define)
        self.model = Model({}, sizes=keys.sizes, indices=keys.indices)
        self._sizes(keys)
        self.of_sizes = Model({size: self.model.probe.get(size, 1) for size in keys.sizes})
        for key, variable in keys.variables.items():
            if self._is_new(("variables", key)):
                self._variable(key, variable)
        for key, text in keys.define.items():
            reading = self._is_new(("define", key)) and self.read(text, ("define", key))
            self.later.discard(key)
            if reading:
                self.model.definitions[key], self.written[key] = reading.tree, reading.written
            else:
                self.broken.add(key)

    def read(self, text: str, place: Place, model: Model | None = None) -> Reading | None:
        words = set(re.findall(r"\w+", text))
        try:
            if early := sorted(words & self.later - set(self.model.names)):
                raise MathsError(f"{early[0]} is used before it is defined. Move it up in define.")
            return read(text, model) if model else self._read_in_model(text)
        except UnknownNameError as error:
            fix = "Only numbers and sizes go here." if model else "Declare it or correct it."
            message = f"{error} {fix}" if model or str(error).endswith(".") else str(error)
        except MathsError as error:
            message = str(error)
        if not words & self.broken:
            self.problems.add(place, message)
        return None

    def _read_in_model(self, text: str) -> Reading:
        self.model.forget(AUTHORS_BUDGET)
        try:
            return read(text, self.model)
        except ShapeError as error:
            # What only number steps use need fit only at the given values.
            with contextlib.suppress(MathsError):
                return read(text, self._at_values())
            sizes = ", ".join(
                f"{each} = {self.model.probe[each]}" for each in sorted(self.model.sizes)
            )
            raise ShapeError(f"{error} It was tried at {sizes}." if sizes else error) from None

    def _at_values(self) -> Model:
        model, sizes = self.model, dict[str, int]()
        values = {
            key: Evaluator({}, {})(each.value) for key, each in self.variables.items() if each.value
        }
        for key, value in values.items():
            if declared := self.variables[key].shape:
                match_sizes(key, declared, np.shape(value), sizes, strict=False)
        probe = (
            model.probe | sizes | {key: each for key, each in values.items() if key in model.probe}
        )
        return Model(probe, model.definitions, model.sizes, model.indices, model.slopes)

    def trees(self, texts: list[str], place: Place, model: Model) -> list[Node] | None:
        readings = [self.read(text, (*place, at), model) for at, text in enumerate(texts)]
        return None if None in readings else [each.tree for each in readings if each]

    def is_known(self, word: str, place: Place) -> bool:
        known = word in self.model.names
        if not known and word not in self.broken:
            fix = did_you_mean(word, self.model.names) or " Declare it in variables or define."
            self.problems.add(place, f"{word} is not a known name.{fix}")
        return known

    def _is_new(self, place: tuple[str, str]) -> bool:
        word = place[1]
        if not NAME.fullmatch(word):
            message = (
                f"{word} cannot be a name. Use a letter from a to z, then letters, digits or _."
            )
        elif word in self.model.names:
            message = f"{word} is declared twice. Rename one."
        else:
            return True
        self.problems.add(place, message)
        return False

    def _sizes(self, keys: ExerciseKeys) -> None:
        # Two apart, so that H + 1 is not C by chance and a misplaced matrix does not fit.
        length = 1
        for size, (low, high) in sorted(keys.sizes.items(), key=lambda item: item[1]):
            if low > high:
                self.problems.add(("sizes", size), f"Swap the bounds: [{high}, {low}].")
            if self._is_new(("sizes", size)):
                length = length if low == high else max(length + 2, low)
                self.model.probe[size] = low if low == high else length
        for index, size in keys.indices.items():
            if size not in keys.sizes and size not in self.broken:
                fix = did_you_mean(size, keys.sizes) or " Add it to sizes."
                self.problems.add(("indices", index), f"{size} is not a size.{fix}")
            if self._is_new(("indices", index)):
                self.model.probe[index] = 0

    def _variable(self, key: str, keys: VariableKeys) -> None:
        place = ("variables", key)
        reported = len(self.problems.found)
        try:
            variable = self._read_variable(keys, place)
            if variable.is_constant and variable.value:
                self.model.definitions[key] = variable.value
            elif not variable.is_constant:
                self.model.probe[key] = self._probe(variable)
            self.variables[key] = variable
        except MathsError as error:
            if len(self.problems.found) == reported:
                self.problems.add(place, f"{key}: {error}")
        if key not in self.model.names:
            self.broken.add(key)

    def _read_variable(self, keys: VariableKeys, place: Place) -> Variable:
        numbers, sizes = Model({}), self.of_sizes
        domains = bool(keys.range) + bool(keys.choices) + keys.one_hot
        if domains > 1:
            raise MathsError("Keep only one of range, choices and one_hot.")
        if not domains and (keys.value is None or keys.shape):
            raise MathsError("Add a range, choices or one_hot; or give a value alone, a constant.")
        if keys.vary and keys.value is None:
            raise MathsError("vary needs a value too, for when no student is named.")
        variable = Variable(
            self.problems.line(place), one_hot=keys.one_hot, integer=keys.integer,
            distinct=keys.distinct,
        )  # fmt: skip
        if keys.value is not None:
            (variable.value,) = self._all([keys.value], place, "value", numbers)
            variable.shape = [*map(number, numbers.shape(variable.value))] if domains else []
        if keys.shape is not None:
            any_shape = isinstance(keys.shape, str)
            variable.shape = None if any_shape else self._all(keys.shape, place, "shape", sizes)
        if keys.range:
            low, high = self._all(keys.range, place, "range", sizes)
            if not -1e300 < float(self._scalar(low)) < float(self._scalar(high)) < 1e300:
                raise MathsError("A range goes from a lower number to a higher one.")
            variable.range = low, high
        choices = self._all(keys.choices or [], place, "choices", numbers)
        variable.choices = [self._scalar(choice) for choice in choices]
        if keys.one_hot and not variable.shape:
            raise MathsError("one_hot needs a shape, such as [N, C].")
        variable.vary = self._vary(keys.vary, variable, place)
        return variable

    def _vary(
        self, vary: list[str] | Grid | None, variable: Variable, place: Place
    ) -> list[Node] | Grid | None:
        if isinstance(vary, Grid) and vary.to < vary.start:
            raise MathsError("In vary, `from` must be below `to`.")
        if not isinstance(vary, list) or not variable.value:
            return vary if isinstance(vary, Grid) else None
        options = self._all(vary, place, "vary", Model({}))
        if {self.of_sizes.shape(each) for each in options} - {self.of_sizes.shape(variable.value)}:
            raise MathsError("Give each option in vary the same shape as the value.")
        return options

    def _all(self, texts: list[str] | str, place: Place, key: str, model: Model) -> list[Node]:
        trees = self.trees(list(texts), (*place, key), model)
        if trees is None:
            raise MathsError(f"Its {key} depends on a name that has an error.")
        return trees

    def _scalar(self, tree: Node) -> float:
        if self.of_sizes.shape(tree):
            raise MathsError("A range and choices hold single numbers. Use shape for an array.")
        return float(self.of_sizes.probed(tree))

    def _probe(self, variable: Variable) -> object:
        lengths = [2, 3] if variable.shape is None else map(self._scalar, variable.shape)
        shape = dimensions(*lengths)
        if min(shape, default=1) < 1:
            raise MathsError("Each length in its shape must be at least 1.")
        share = (np.arange(1, np.prod(shape, dtype=int) + 1) * 0.618034 % 1).reshape(shape)
        if not variable.range:
            return np.full(shape, variable.choices[0] if variable.choices else 1.0)
        low, high = map(self._scalar, variable.range)
        return np.full(shape, np.ceil(low)) if variable.integer else low + share * (high - low)
