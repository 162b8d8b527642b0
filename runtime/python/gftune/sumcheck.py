"""The sumcheck protocol, round by round. A point has z[i] for bit i of the index."""

import ctypes
from collections.abc import Sequence

from . import _mistakes, _native
from ._arrays import Array
from ._call import Call, count
from ._native import Error
from .plan import Handle, Plan, own


class Protocol(Plan):
    """Tables on the device are overwritten unless `keep_tables` is set. Host tables never are."""

    def prover(self) -> "Prover":
        """Making one is slow, so keep it for the next run."""
        return Prover(self)


class Prover(Handle):
    """One run at a time: `begin`, then `round` and `bind` for each variable, then `finish`."""

    def __init__(self, plan: Protocol) -> None:
        self._plan = plan
        self._call: Call | None = None  # what holds the tables and the scratch of the run
        self._handle = own(
            self, "sumcheck_free", _native.create("sumcheck_create", plan._handle), plan
        )
        self.degree = _native.number("sumcheck_degree", self._handle)
        self.table_count = _native.number("sumcheck_table_count", self._handle)

    def begin(
        self,
        *tables: Array,
        point: Sequence[int] = (),
        scalars: Sequence[int] = (),
        weights: Sequence[int] = (),
        **named: Array,
    ) -> None:
        """Takes the tables by name, or in alphabetical order. `point` is for a plan with
        `eq_weighted`, `scalars` for one with `scalars`, and `weights` for one with `row_bits`."""
        plan = self._plan
        row_bits = plan._options["row_bits"] or 0
        if len(weights) != row_bits:
            raise Error(f"give one weight for each of the plan's row_bits: that is {row_bits}")
        first, *others = plan._in_order(tables, named)
        call = Call(plan, first)
        views = [call.first, *map(call.view, others)]
        if row_bits:
            size = count(views, row_bits // 8, "rows")
            for view in views:
                _mistakes.check_type(view)
        else:
            size = count(views, plan.element_bytes, "elements")
            call.check_elements(views)
        place = call.read if plan._options["keep_tables"] or row_bits else call.consume
        inputs = (self._handle, _native.pointers([*map(place, views)]), len(views), size)
        rest = (plan._pack(point) or None, len(point), call.launch(plan._scratch_bytes(size)))
        _native.call("sumcheck_set_scalars", self._handle, plan._pack(scalars), len(scalars))
        if row_bits:
            _native.call("sumcheck_begin_bits", *inputs, plan._pack(weights), *rest)
        else:
            _native.call("sumcheck_begin", *inputs, *rest)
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
