"""Operations on arrays of field elements. `out` may be one of the inputs."""

from typing import Any, cast

from . import _mistakes
from ._arrays import Array
from ._call import Call
from .plan import Context, FieldPlan, Plan


def apply(plan: Plan, out: Any, *inputs: Array) -> Array:
    call = Call(plan, *inputs)
    count = call.count()
    operation = plan._operation
    output = call.elements(out, 1) if operation == "dot" else call.same_shape(out)
    if call.on_host:
        call.pipe(output)
    elif operation == "map":
        call.run(operation, output.address, call.read_all(), len(inputs), count)
    else:
        addresses = (view.address for view in call.inputs)
        call.run(operation, output.address, *addresses, count, size=count)
    return cast(Array, output.array)


class Mul(FieldPlan):
    """Elementwise products."""

    OPERATION = "mul"

    def __call__(self, a: Array, b: Array, *, out: Array | None = None) -> Array:
        return apply(self, out, a, b)


class Square(FieldPlan):
    """Elementwise squares."""

    OPERATION = "square"

    def __call__(self, a: Array, *, out: Array | None = None) -> Array:
        return apply(self, out, a)


class Inv(FieldPlan):
    """Elementwise inverses, where that of zero is zero."""

    OPERATION = "inv"

    def __call__(self, a: Array, *, out: Array | None = None) -> Array:
        return apply(self, out, a)


class Dot(FieldPlan):
    """The sum of the elementwise products, as an array of one element."""

    OPERATION = "dot"

    def __call__(self, a: Array, b: Array, *, out: Array | None = None) -> Array:
        return apply(self, out, a, b)


class Map(Plan):
    """An expression such as "a*b + c", of an array for each variable in alphabetical order."""

    def __init__(
        self,
        context: Context,
        expr: str,
        *,
        field: str = "gf128",
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        super().__init__(context, "map", expr=expr, field=field, size=size, variant=variant)

    def __call__(self, *inputs: Array, out: Array | None = None) -> Array:
        _mistakes.warn(self._order_note)
        return apply(self, out, *inputs)
