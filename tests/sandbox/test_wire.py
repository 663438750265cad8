import io
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from msgspec.msgpack import Ext

from grader.packing import pack, unpack
from grader.sandbox.program import decode_from_child
from grader.sandbox.wire import TUPLE, BrokenError, Channel, Message, Outcome, Ran, tagged


def receive(data):
    return Channel(io.BytesIO(len(data).to_bytes(4, "little") + data).read, print).receive(
        decode_from_child
    )


@given(
    arrays(
        st.sampled_from(["?", "i1", "<i8", ">u4", "f4", ">f8", "c16"]),
        array_shapes(min_dims=0, min_side=0),
    )
)
def test_arrays_cross_unchanged_and_writable(array):
    again = unpack(pack(array.T))
    assert np.array_equal(again, array.T, equal_nan=True)
    assert again.flags.writeable


def nested(depth):
    return tagged(TUPLE, [nested(depth - 1)]) if depth else 1


@pytest.mark.parametrize(
    "value",
    [
        Ext(1, pack(["|O", [1], b"\0" * 8])),
        Ext(1, pack(["<f8", [10**12], b""])),
        Ext(9, pickle.dumps(1)),
        nested(50),
        tagged(4, "f"),
    ],
)
def test_what_is_not_plain_data_is_refused(value):
    with pytest.raises(BrokenError):
        receive(pack(Ran([Outcome(value)])))


SAMPLE = pack(
    Ran([Outcome([np.eye(2), tagged(TUPLE, [1.5]), tagged(3, [0, "a"])], None, {0: np.ones(1)})])
)


@given(st.integers(0, len(SAMPLE)), st.integers(0, 3), st.binary(max_size=4))
def test_a_damaged_message_is_a_message_or_a_broken_channel(at, cut, inserted):
    try:
        got = receive(SAMPLE[:at] + inserted + SAMPLE[at + cut :])
    except BrokenError as error:
        got = error
    assert isinstance(got, Message | BrokenError)
