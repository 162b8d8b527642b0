"""Input that is accepted as people write it, and input that is said back in a warning."""

import array
import mmap

import numpy
import pytest

import gftune


@pytest.mark.parametrize(
    ("field", "values", "said"),
    [
        ("gf8", numpy.array([0x57, 0x53]), r"int64 and shape \(2,\) is read as 16 elements"),
        ("gf8", array.array("H", [3]), "read as 2 elements"),
        ("gf128", numpy.array([3, 5], numpy.uint64), "read as 1 elements"),
        ("gf128", numpy.ones((2, 4), numpy.uint64), "a row of that size"),
        ("gf64", numpy.array([2**63, 3.0]), "dtype float64"),
        ("gf64", array.array("d", [3]), "dtype d"),
        ("gf16", numpy.array([3], ">u2"), "little-endian"),
        ("gf16", numpy.ones(2, bool), "dtype bool"),
    ],
)
def test_an_array_of_a_doubtful_type_is_still_read_as_bytes(context, field, values, said):
    square = gftune.Square(context, field=field)
    with pytest.warns(gftune.InputWarning, match=said) as caught:
        result = square(values)
    assert bytes(result) == square(bytes(values))
    assert caught[0].filename == __file__


def test_arrays_of_different_shapes(context):
    mul = gftune.Mul(context, field="gf8")
    a = numpy.arange(6, dtype=numpy.uint8)
    with pytest.warns(gftune.InputWarning, match=r"shapes \(2, 3\) and \(3, 2\)"):
        mul(a.reshape(2, 3), a.reshape(3, 2))
    assert mul(a.reshape(2, 3), bytes(a)).tolist() == [[0, 1, 4], [5, 16, 17]]


def test_a_point_of_bytes_and_a_result_of_floats(context):
    with pytest.warns(gftune.InputWarning, match="list of integers"):
        assert len(gftune.Eq(context)(b"\2\0", like=b"")) == 64
    with pytest.warns(gftune.InputWarning, match="float64"):
        gftune.Eq(context)([2], like=numpy.zeros(1))
    assert gftune.Eq(context, field="gf8")(b"\2", like=b"") == b"\3\2"


def test_an_output_of_another_type(context):
    with pytest.warns(gftune.InputWarning, match="int64"):
        gftune.Square(context, field="gf8")(bytes(8), out=numpy.zeros(1, numpy.int64))


@pytest.mark.parametrize("kind", [list, numpy.int32, numpy.int64])
def test_a_network_is_integers_of_any_type(context, kind):
    sparse = gftune.Sparse(context, 3, field="gf8", starts=kind([0, 2, 3]), terms=kind([0, 2, 1]))
    assert sparse(b"\1\2\4") == b"\5\2"


def test_any_buffer_serves(context):
    square = gftune.Square(context, field="gf8")
    assert square(memoryview(b"\1\x57\x83")[1:]) == b"\xa5\x9f"
    assert square(array.array("B", [0x57])) == b"\xa5"
    with mmap.mmap(-1, 1) as mapped:
        square(b"\x83", out=mapped)
        assert mapped[0] == 0x9F
    with pytest.raises(gftune.Error, match="not contiguous"):
        square(memoryview(bytes(4))[::2])


@pytest.mark.parametrize(
    ("modulus", "product"), [(0x11D, 0x1D), (numpy.int64(0x11B), 0x1B), ([8, 4, 3, 2, 0], 0x1D)]
)
def test_a_modulus_may_be_an_integer_or_exponents(context, modulus, product):
    assert gftune.Mul(context, field=modulus).field_mul(0x80, 2) == product


def test_a_mistakable_field_is_said_back(context):
    with pytest.warns(gftune.InputWarning, match="nist283"):
        assert gftune.Mul(context, field="283").element_bytes == 1
    with pytest.warns(gftune.InputWarning, match="0x169|binary|0b1"):
        assert gftune.Mul(context, field=101101001).element_bytes == 4


def test_variables_out_of_their_count(context):
    plan = gftune.Map(context, "x2 + x10^2", field="gf8")
    with pytest.warns(gftune.InputWarning, match="x10, x2"):
        assert plan(b"\2", b"\1") == b"\5"
    assert plan(x2=b"\2", x10=b"\1") == b"\3"
    for arrays, named in [([], {"x2": b"1"}), ([b"1"], {"x10": b"1"}), ([b"1"] * 3, {})]:
        with pytest.raises(gftune.Error, match="one array for each variable: x10, x2"):
            plan(*arrays, **named)
    prover = gftune.Sumcheck(context, "x2 + x10^2", field="gf128").prover()
    prover.begin(x2=bytes([2] + 15 * [0]), x10=bytes(16))
    assert prover.finish() == [0, 2]
