"""Array operations that numpy lacks in the form we need. They work at any precision."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.maths.tree import LimitError, MathsError, PositionError, ShapeError

# A number or an array of numbers, in float64 or in mpmath.
Value = Any
MAX_ENTRIES = 1_000_000


def whole(value: Value) -> Any:
    """A value that is used as a size, an axis or a position."""
    if value is None or isinstance(value, slice):
        return value
    if isinstance(value, np.ndarray) and value.ndim:
        return np.reshape([whole(each) for each in value.flat], value.shape).astype(int)
    exact = float(value)
    if not abs(exact) <= MAX_ENTRIES or exact % 1:
        raise ShapeError("A size or a position must be a whole number, at most a million.")
    return int(exact)


def position(value: Value) -> Value:
    """On paper, counting back past the first entry does not reach the last."""
    if np.any(value < 0):
        raise PositionError("A subscript is before the first entry.")
    return value


def dimensions(*sizes: Value) -> tuple[int, ...]:
    """Sizes given one by one, or as one tuple."""
    shape = tuple(int(size) for given in sizes for size in np.atleast_1d(whole(given)))
    if math.prod(shape) > MAX_ENTRIES:
        raise LimitError(f"An array may have at most {MAX_ENTRIES:,} entries.")
    return shape


def reduction(function: Callable[..., Value]) -> Callable[..., Value]:
    return lambda m, a, axis, keep: function(a, axis=whole(axis), keepdims=bool(keep))


def count(a: Value, axis: Value) -> int:
    return int(np.size(a, whole(axis)))


def mean(m: Any, a: Value, axis: Value, keep: Value) -> Value:
    """Of no entries it is undefined, where numpy would warn or raise."""
    return np.sum(a, axis=whole(axis), keepdims=bool(keep)) / (count(a, axis) or m.convert(np.nan))


def _array(a: Value, function: str) -> Value:
    if not np.ndim(a):
        raise MathsError(f"{function} takes a whole array, and not one of its entries.")
    return a


def softmax(m: Any, a: Value, axis: Value) -> Value:
    a, axis = _array(a, "softmax"), whole(axis)
    powers = m.each(lambda m, x: m.exp(x), a - a.max(axis=axis, keepdims=True))
    return powers / powers.sum(axis=axis, keepdims=True)


def logsumexp(m: Any, a: Value, axis: Value, keep: Value) -> Value:
    a, axis = _array(a, "logsumexp"), whole(axis)
    top = a.max(axis=axis, keepdims=True)
    total = m.each(lambda m, x: m.exp(x), a - top).sum(axis=axis, keepdims=True)
    result = top + m.each(lambda m, x: m.log(x), total)
    return result if keep else result.squeeze(axis)[()]


def windows(a: Value, kernel: Value, stride: Value) -> Value:
    """Each patch of `a` that the kernel covers, flattened along a last axis."""
    patches = np.lib.stride_tricks.sliding_window_view(_array(a, "correlate"), np.shape(kernel))
    patches = patches[(slice(None, None, whole(stride)),) * np.ndim(a)]
    return patches.reshape((*patches.shape[: np.ndim(a)], -1))


def pad(a: Value, width: Value) -> Value:
    dimensions(np.add(np.shape(a), 2 * whole(width)))
    return np.pad(_array(a, "pad"), whole(width))


def fit(gradient: Value, like: Value) -> Value:
    """Undo broadcasting: sum or stretch `gradient` to the shape of `like`."""
    shape = np.shape(like)
    if np.shape(gradient) == shape:
        return gradient
    if not np.ndim(gradient):
        return spread(gradient, like, None, None)
    full = np.broadcast_to(gradient, np.broadcast_shapes(np.shape(gradient), shape))
    extra = full.ndim - len(shape)
    axes = (*range(extra), *(extra + at for at, size in enumerate(shape) if size == 1))
    return np.reshape(full.sum(axis=axes, keepdims=True), shape)[()]


def spread(gradient: Value, like: Value, axis: Value, keep: Value) -> Value:
    """Undo a reduction: copy `gradient` along the axis that was reduced."""
    if axis is not None and not keep:
        gradient = np.expand_dims(gradient, whole(axis))
    spread_out = np.empty(np.shape(like), np.asarray(gradient).dtype)
    spread_out[...] = gradient
    return spread_out[()]


def move_back(
    m: Any, move: Callable[..., Value], gradient: Value, args: list[Value], at: int
) -> Value:
    """Undo any rearrangement: move numbered entries, and send each gradient back to its source."""
    shape = np.shape(args[at])
    args[at] = np.arange(1, math.prod(shape) + 1).reshape(shape)
    sources = np.asarray(move(m, *args)).astype(int)
    totals = m.convert(np.zeros(math.prod(shape) + 1))
    np.add.at(totals, sources.ravel(), np.broadcast_to(gradient, sources.shape).ravel())
    return totals[1:].reshape(shape)[()]


def work(op: str, entrywise: bool, args: list[Value]) -> int:
    """About how many entries an operation will compute, known before it takes the memory."""
    arrays = [arg for arg in args if isinstance(arg, np.ndarray) and arg.ndim]
    if not arrays:
        return 1
    sizes = [each.size for each in arrays]
    if op == "index":
        picked = np.broadcast(*arrays[1:]).size * np.size(arrays[0][0]) if arrays[1:] else 0
        return picked or 1
    if entrywise:
        return int(np.broadcast(*arrays).size) if arrays[1:] else sizes[0]
    if op in ("outer", "windows", "matmul"):
        return math.prod(sizes) // (max(arrays[0].shape[-1], 1) if op == "matmul" else 1)
    return sizes[0] * len(arrays[0]) if op in ("diag", "inv", "det") else sum(sizes)
