"""Multilinear tables, and sumcheck. A point has z[i] for bit i of the index."""

import ctypes
from collections.abc import Sequence
from typing import Literal, cast, overload

from . import _mistakes, _native
from ._arrays import Array
from ._call import Call
from ._native import Error
from .plan import Context, FieldPlan, Handle, Plan, own

Bind = Literal["top", "low"]


class Eq(FieldPlan):
    """A point's table of eq. It goes into `out`, or a new array of the kind of `like`."""

    OPERATION = "eq"

    @overload
    def __call__(self, point: Sequence[int], *, like: Array) -> Array: ...

    @overload
    def __call__(self, point: Sequence[int], *, out: Array) -> Array: ...

    def __call__(
        self, point: Sequence[int], *, like: Array | None = None, out: Array | None = None
    ) -> Array:
        if like is None and out is None:
            raise Error("eq needs `like` or `out`, to know what kind of array to fill")
        with Call(self, like if out is None else out) as call:
            count = 1 << len(point)
            _mistakes.check_type(call.first)
            output = call.elements(out, count)
            call.run("eq", call.write(output), self._pack(point), len(point), size=count)
        return cast(Array, output.array)


class Evaluate(FieldPlan):
    """A table's multilinear at a point, as an array of one element."""

    OPERATION = "evaluate"

    def __call__(self, table: Array, point: Sequence[int], *, out: Array | None = None) -> Array:
        with Call(self, table) as call:
            count = call.count()
            output = call.elements(out, 1)
            arrays = (call.write(output), call.read(call.first))
            call.run("evaluate", *arrays, count, self._pack(point), len(point), size=count)
        return cast(Array, output.array)


class Fold(Plan):
    """A table with a variable bound to each challenge in turn."""

    def __init__(
        self,
        context: Context,
        *,
        bind: Bind = "top",
        field: str = "gf128",
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        super().__init__(context, "fold", bind=bind, field=field, size=size, variant=variant)

    def __call__(
        self, table: Array, challenges: Sequence[int], *, out: Array | None = None
    ) -> Array:
        with Call(self, table) as call:
            count = call.count()
            rounds = len(challenges)
            output = call.elements(out, count >> rounds)
            arrays = (call.write(output), call.read(call.first))
            call.run("fold", *arrays, count, self._pack(challenges), rounds, size=count)
        return cast(Array, output.array)


class Sumcheck(Plan):
    """The sumcheck protocol over an expression of tables.

    Tables on the device are overwritten unless `keep_tables` is set. Those on the host never are.
    """

    def __init__(
        self,
        context: Context,
        expr: str,
        *,
        bind: Bind = "top",
        eq_weighted: bool = False,
        keep_tables: bool = False,
        field: str = "gf128",
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        super().__init__(
            context,
            "sumcheck",
            expr=expr,
            bind=bind,
            eq_weighted=eq_weighted,
            keep_tables=keep_tables,
            field=field,
            size=size,
            variant=variant,
        )

    def prover(self) -> "Prover":
        """Making one is slow, so keep it for the next run."""
        return Prover(self)


class Prover(Handle):
    """One run at a time: `begin`, then `round` and `bind` for each variable, then `finish`."""

    def __init__(self, plan: Sumcheck) -> None:
        self._plan = plan
        self._call: Call | None = None  # what holds the tables and the scratch of the run
        self._handle = own(
            self, "sumcheck_free", _native.create("sumcheck_create", plan._handle), plan
        )
        self.degree = _native.number("sumcheck_degree", self._handle)
        self.table_count = _native.number("sumcheck_table_count", self._handle)

    def begin(self, *tables: Array, point: Sequence[int] = ()) -> None:
        """Takes the tables in their variables' alphabetical order. `point` is for eq weights."""
        call = Call(self._plan, *tables)
        count = call.count()
        _mistakes.warn(self._plan._order_note)
        weights = (self._plan._pack(point) or None, len(point))
        arguments = (call.read_all(), len(tables), count, *weights, call.launch(count))
        _native.call("sumcheck_begin", self._handle, *arguments)
        self._call = call

    def round(self) -> list[int]:
        """Waits for the round's polynomial, and returns its coefficients, the constant first."""
        return self._fetch("sumcheck_round", self.degree + 1)

    def bind(self, challenge: int) -> None:
        _native.call("sumcheck_bind", self._handle, self._plan._pack([challenge]))

    def finish(self) -> list[int]:
        """Each table's value at the challenges."""
        values = self._fetch("sumcheck_finish", self.table_count)
        self._call = None
        return values

    def _fetch(self, function: str, count: int) -> list[int]:
        out = ctypes.create_string_buffer(count * self._plan.element_bytes)
        _native.call(function, self._handle, out)
        return self._plan._unpack(out.raw)
