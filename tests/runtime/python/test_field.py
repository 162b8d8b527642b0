"""Arrays with operators, against the same operators on integers that are reduced here."""

import operator
import random
from functools import reduce

import numpy
import pytest

import gftune

MODULI = {"0x13": 0x13, "gf8": 0x11B, "gf128": 1 << 128 | 0x87, "nist163": 1 << 163 | 0xC9}
generator = random.Random(1)


class Element:
    """What galois does, in few lines."""

    def __init__(self, value, modulus):
        self.value, self.modulus = value, modulus

    def __add__(self, other):
        return Element(self.value ^ other.value, self.modulus)

    __sub__ = __add__

    def __mul__(self, other):
        product = 0
        for bit in f"{other.value:b}":
            product = min(product << 1, product << 1 ^ self.modulus) ^ self.value * int(bit)
        return Element(product, self.modulus)

    def __pow__(self, exponent):
        power = Element(1, self.modulus)
        for bit in f"{exponent % (2 ** (self.modulus.bit_length() - 1) - 1):b}":
            power = power * power * self if bit == "1" else power * power
        return power

    def __truediv__(self, other):
        return self * other**-1


values = numpy.frompyfunc(lambda element: element.value, 1, 1)


def same(array, model):
    return array.tolist() == numpy.asarray(values(model)).tolist()


@pytest.fixture(scope="module", params=MODULI)
def field(request, context):
    return gftune.Field(request.param, context)


@pytest.fixture(scope="module")
def gf8(context):
    return gftune.Field("gf8", context)


@pytest.fixture(scope="module")
def gf128(context):
    return gftune.Field("gf128", context)


def pair(field, *shape):
    """An array without zeros, and its model."""
    model = numpy.empty(shape, object)
    for index in numpy.ndindex(shape):
        model[index] = Element(generator.randrange(1, field.order), MODULI[field.name])
    return field.array(numpy.asarray(values(model)).tolist()), model


@pytest.mark.parametrize("operation", ["add", "sub", "mul", "truediv"])
@pytest.mark.parametrize("shapes", [((7,), (7,)), ((), (3,)), ((2, 1), (3,)), ((0,), ())])
def test_operators_broadcast(field, operation, shapes):
    (a, x), (b, y) = (pair(field, *shape) for shape in shapes)
    assert same(getattr(operator, operation)(a, b), getattr(operator, operation)(x, y))


@pytest.mark.parametrize("exponent", [0, 1, 2, 15, 256, -3, 2**170 + 5])
def test_powers(field, exponent):
    a, x = pair(field, 3)
    assert same(a**exponent, x**exponent)


def test_zero(gf8):
    a = gf8.array([0, 2, 3])
    assert [(a**power).tolist() for power in (0, 255)] == [[1, 1, 1], [0, 1, 1]]
    for divide in (lambda: a / a, lambda: a**-1, lambda: a[1] / a[0]):
        with pytest.raises(ZeroDivisionError):
            divide()
    assert (int(a[:0].sum()), int(a[:0].prod())) == (0, 1)


def test_a_plain_integer_counts_additions(gf8):
    a = gf8.array([5, 6])
    assert [(a * 2).tolist(), (3 * a).tolist(), (-a).tolist()] == [[0, 0], [5, 6], [5, 6]]
    assert (a * gf8(2)).tolist() == [10, 12]
    with pytest.raises(TypeError, match=r"field\.array"):
        a + 1
    with pytest.raises(TypeError, match=r"field\.array"):
        numpy.array([1, 2]) + a


@pytest.mark.parametrize(
    "shapes", [((5,), (5,)), ((2, 5), (5,)), ((5,), (5, 3)), ((2, 5), (5, 3)), ((2, 2, 3), (3, 4))]
)
def test_matrix_products(field, shapes, monkeypatch):
    monkeypatch.setattr("gftune.field_array.PRODUCTS_AT_ONCE_BYTES", 12 * field.element_bytes)
    (a, x), (b, y) = (pair(field, *shape) for shape in shapes)
    assert same(a @ b, x @ y)


def test_sums_and_products(field):
    a, x = pair(field, 3, 7)
    assert int(a.sum()) == reduce(operator.add, x.flat).value
    assert same(a.sum(0), x.sum(0))
    assert same(a.prod(-1), x.prod(-1))


@pytest.mark.parametrize(
    "index",
    [1, -1, (2, 3), slice(1, 3), (slice(None), 2), (..., slice(None, None, -2)), [2, 0], None],
)
def test_indexing(field, index):
    a, x = pair(field, 3, 5)
    assert same(a[index], x[index])
    assert same(a[index] * a[index], x[index] * x[index])
    b, y = pair(field, *numpy.shape(x[index]))
    a[index], x[index] = b, y if y.shape else y[()]
    assert same(a, x)


def test_slices_are_views_and_elements_are_not(gf128):
    a = gf128.array(range(6))
    odd, first = a[1::2], a[0]
    odd += gf128(1)
    a[1:] = a[:-1]
    a[0] = 9
    assert (a.tolist(), odd.tolist(), int(first)) == ([9, 0, 0, 2, 2, 4], [0, 2, 4], 0)
    assert a.reshape(2, 3).T.tolist() == [[9, 2], [0, 2], [0, 4]]
    assert [int(each) for each in odd] == [0, 2, 4]
    with pytest.raises(IndexError):
        a[6]


def test_comparisons(field):
    a = field.array([1, 2, 3])
    assert (a == field.array([1, 0, 3])).tolist() == [True, False, True]
    assert (a != 2).tolist() == [True, False, True]
    assert (a == [1, 2, 2**200]).tolist() == [True, True, False]
    assert a[1] == 2


def test_what_becomes_an_element(context, gf8, gf128):
    assert gf8.array(numpy.array([[1, 255]])).tolist() == [[1, 255]]
    assert gf128.array([2**63, 3]).tolist() == [2**63, 3]
    assert gf128.array(numpy.array([3, 5])).tolist() == [3, 5]
    assert gf128.array(numpy.array([[3, 1]])).tolist() == [3 + 2**64]
    assert gf128.array(numpy.array([[3, 1]], ">u8")).tolist() == [3 + 2**64]
    assert gf128.array([[3, 1]]).tolist() == [[3, 1]]
    assert gf128.array(bytes(15) + b"\x80").tolist() == [2**127]
    assert numpy.asarray(gf128.array([3 + 2**64])).tolist() == [[3, 1]]
    assert (gf8.zeros(2).tolist(), gf8.ones((1, 2)).tolist()) == ([0, 0], [[1, 1]])


def test_what_does_not(field):
    too_large = field.order.to_bytes(field.element_bytes + 1, "little")
    outside = [[field.order], [-1], numpy.array([-1, 0, 1], numpy.int32)]
    for each in outside + ([too_large[:-1]] if too_large[-1] == 0 else []):
        with pytest.raises(gftune.Error, match="is not in the field"):
            field.array(each)
    for each in ([1.0], numpy.ones(2), "1", [[1], [1, 2]]):
        with pytest.raises(TypeError, match="elements are integers"):
            field.array(each)


def test_fields_do_not_mix(context, gf8):
    a = gf8.array([3])
    assert (a * gftune.Field(0x11B, context).array([3])).tolist() == [5]
    with pytest.raises(gftune.Error, match="in the field 0x11d, not gf8"):
        a * gftune.Field("0x11d", context).array([3])
    with pytest.warns(gftune.InputWarning, match="in the field gf8, not 0x11d"):
        gftune.Square(context, field="0x11d")(a)


def test_plans_take_and_give_them(context, gf128):
    a = gf128.array([1, 2, 3, 4])
    assert gftune.Square(context)(a).tolist() == [1, 4, 5, 16]
    assert gftune.Fold(context)(a, a[:1]).tolist() == [3, 4]
    tree = gftune.Merkle(context, suite="flock-sha256", leaf_bytes=32)
    assert numpy.array_equal(tree(a), tree(numpy.asarray(a)))


def test_memory_is_reused_unless_it_was_exported(gf128):
    a = gf128.array(range(1000))
    addresses = {(a * a)._address for _ in range(5)}
    assert len(addresses) == 1
    exported = a * a
    address = exported._address
    exported.__dlpack__()
    del exported
    assert all(address not in each for each in gf128.context._pool.idle.values())


class GaloisField(type):
    characteristic, degree, order, irreducible_poly = 2, 8, 256, 0x11D


class GaloisArray(numpy.ndarray, metaclass=GaloisField):
    """What gftune reads of galois.GF(2**8)."""


def test_galois_brings_its_modulus(context, gf8):
    theirs = numpy.array([0x80], numpy.uint8).view(GaloisArray)
    for source in (GaloisArray, theirs):
        assert (theirs * gftune.Field(source, context)(2)).tolist() == [0x1D]
    with pytest.raises(gftune.Error, match="in the field 0x11d, not gf8"):
        gf8.array(theirs)
    with pytest.warns(gftune.InputWarning, match="in the field 0x11d, not gf8"):
        gftune.Square(context, field="gf8")(theirs)


def test_exponents_and_counts_may_be_arrays(field):
    a, model = pair(field, 2, 1)
    numbers = numpy.array([0, 1, -3, 18])
    assert same(a**numbers, model ** numbers.astype(object))
    assert (numbers * +a).tolist() == [[0, x, x, 0] for [x] in a.tolist()]
    assert (field(0) ** numpy.arange(3)).tolist() == [1, 0, 0]
    assert (field([0, 1]) ** numpy.array([2, -1])).tolist() == [0, 1]
    with pytest.raises(ZeroDivisionError):
        field([0, 1]) ** numpy.array([-1, 2])


def test_numpy_never_computes_on_the_integers(gf8):
    a = gf8([3, 5])
    assert (int(numpy.sum(a)), int(numpy.prod(a, axis=0))) == (6, 15)
    assert numpy.array_equal(a, [3, 5]) and not numpy.array_equal(a, a[:1])
    for function in (numpy.dot, numpy.convolve):
        with pytest.raises(TypeError, match="does not work in a field"):
            function(a, a)


def test_wide_elements_stay_whole_in_lists_and_between_contexts(gf128, gf8):
    a = gf128([1, 2**100])
    assert gf128([a, [a[1], 7]]).tolist() == [[1, 2**100], [2**100, 7]]
    assert (a == list(a)).tolist() == [True, True]
    other = gftune.Field("gf128", gftune.Context(gf128.context.device))
    assert other(a[1]).tolist() == 2**100
    with pytest.raises(gftune.Error, match="is in the field gf8"):
        gf128([gf8(1)])
