"""Prime fields, against Python's own integers."""

import numpy
import pytest

import gftune

GOLDILOCKS = 2**64 - 2**32 + 1


@pytest.mark.parametrize(
    ("name", "p", "form"),
    [("goldilocks", GOLDILOCKS, 1), ("babybear-monty", 0x78000001, 2**32), ("prime:3", 3, 1)],
)
def test_operators_are_those_of_integers(context, name, p, form):
    field = gftune.Field(name, context)
    assert field.order == field.characteristic == p

    def held(values):
        return [value * form % p for value in values]

    left, right = [0, 1, p - 1, p // 2], [p - 1, 2, p - 1, 1]
    a, b = field.array(held(left)), field.array(held(right))
    pairs = list(zip(left, right, strict=True))
    assert (-a - b * 5).tolist() == held(-x - 5 * y for x, y in pairs)
    assert (a**3 / b).tolist() == held(x**3 * pow(y, -1, p) for x, y in pairs)
    assert [int(a @ b)] == held([sum(x * y for x, y in pairs)])


def test_only_goldilocks_takes_words_of_p_or_more(context):
    words = numpy.array([GOLDILOCKS, 2**64 - 1, 5], numpy.uint64)
    assert gftune.Field("goldilocks", context).array(words).tolist() == [0, 2**32 - 2, 5]
    with pytest.raises(gftune.Error, match="not in the field m31"):
        gftune.Field("m31", context).array(numpy.array([2**31 - 1], numpy.uint32))


def test_a_transform_evaluates_on_its_coset(context):
    field = gftune.Field("prime:17", context)
    plan = gftune.Ntt(context, 4, field="prime:17", coset=3, order="reversed")
    points = [3 * pow(13, i, 17) for i in (0, 2, 1, 3)]
    values = plan(field.array([1, 2, 3, 4]))
    assert field.array(values).tolist() == [(1 + 2 * x + 3 * x**2 + 4 * x**3) % 17 for x in points]
    assert plan.field_sub(1, 2) == 16
