"""The sumcheck protocol, round by round. A point has z[i] for bit i of the index."""

import ctypes
from collections.abc import Sequence

from . import _native
from ._arrays import Array
from ._call import Call, count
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

    def begin(self, *tables: Array, point: Sequence[int] = (), **named: Array) -> None:
        """Takes the tables by name, or in alphabetical order. `point` is for eq weights."""
        plan = self._plan
        first, *others = plan._in_order(tables, named)
        call = Call(plan, first)
        views = [call.first, *map(call.view, others)]
        size = count(views, plan.element_bytes, "elements")
        call.check_elements(views)
        place = call.read if plan._options["keep_tables"] else call.consume
        weights = (plan._pack(point) or None, len(point))
        launch = call.launch(plan._scratch_bytes(size))
        arguments = (_native.pointers([*map(place, views)]), len(views), size, *weights, launch)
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
