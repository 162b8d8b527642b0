"""The sumcheck protocol, round by round. A point has z[i] for bit i of the index."""

import ctypes
from collections.abc import Sequence
from typing import Any

from . import _mistakes, _native
from ._arrays import Array
from ._call import Call, count
from ._native import Error, Status
from .plan import Handle, Plan, own


class Protocol(Plan):
    """Tables on the device are overwritten unless the plan keeps them. Host tables never are."""

    def prover(self) -> "Prover":
        """Making one is slow, so keep it for the next run."""
        return Prover(self)

    def _keeps(self, table: str) -> bool:
        keeps_all = any(self._options[name] for name in ("keep_tables", "zero_tails", "row_bits"))
        return keeps_all or table in str(self._options["kept"] or "").replace(",", " ").split()


class Prover(Handle):
    """One run at a time: `begin`, then `round` and `bind` for each variable, then `finish`."""

    def __init__(self, plan: Protocol) -> None:
        self._plan = plan
        self._call: Call | None = None  # what holds the tables and the scratch of the run
        self._size = 0  # of each table, as the challenges so far have folded it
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
        short = plan._options["zero_tails"]
        if len(weights) != row_bits:
            raise Error(f"give one weight for each of the plan's row_bits: that is {row_bits}")
        first, *others = plan._in_order(tables, named)
        call = Call(plan, first)
        views = [call.first, *map(call.view, others)]
        if row_bits:
            size = count(views, row_bits // 8, "rows")
            for view in views:
                _mistakes.check_type(view)
        elif short:
            lengths = [count([view], plan.element_bytes, "elements") for view in views]
            size = 1 << (len(point) or max(max(lengths) - 1, 0).bit_length())
            call.check_elements(views)
        else:
            size = count(views, plan.element_bytes, "elements")
            call.check_elements(views)
        pointers = _native.pointers(
            [
                (call.read if plan._keeps(name) else call.consume)(view)
                for name, view in zip(plan.variables, views, strict=True)
            ]
        )
        inputs = (self._handle, pointers, len(views), size)
        rest = (plan._pack(point) or None, len(point), call.launch(plan._scratch_bytes(size)))
        _native.call("sumcheck_set_scalars", self._handle, plan._pack(scalars), len(scalars))
        if row_bits:
            _native.call("sumcheck_begin_bits", *inputs, plan._pack(weights), *rest)
        elif short:
            stored = (ctypes.c_uint64 * len(views))(*lengths)
            _native.call("sumcheck_begin_short", *inputs[:2], stored, *inputs[2:], *rest)
        else:
            _native.call("sumcheck_begin", *inputs, *rest)
        self._call, self._size = call, size

    def round(self) -> list[int]:
        """Waits for the round's polynomial, and returns its coefficients, the constant first."""
        return self._fetch("sumcheck_round", self.degree + 1)

    def bind(self, challenge: int) -> None:
        _native.call("sumcheck_bind", self._handle, self._plan._pack([challenge]))
        self._size //= 2

    def finish(self) -> list[int]:
        """Each table's value at the challenges."""
        values = self._fetch("sumcheck_finish", self.table_count)
        self._call = None
        return values

    def tables(self) -> list[Any]:
        """Copies of the tables as the challenges so far have folded them, in alphabetical order."""
        with self._run() as call:
            copies = [call.elements(self._size) for _ in range(self.table_count)]
            outs = _native.pointers([*map(call.write, copies)])
            _native.call("sumcheck_copy_tables", self._handle, outs, len(copies))
        return [copy.array for copy in copies]

    def add(self, name: str, scalar: int, addend: Array) -> None:
        """Adds `scalar` times `addend` to the table of this name. `round` comes next, again."""
        plan, call = self._plan, self._run()
        if name not in plan.variables:
            raise Error(f"there is no table {name!r}: choose among {', '.join(plan.variables)}")
        view = call.view(addend)
        if count([view], plan.element_bytes, "elements") != self._size:
            raise Error(f"the addend must be as long as the tables now are: {self._size} elements")
        call.check_elements([view])
        terms = (plan._pack([scalar]), call.read(view))
        _native.call("sumcheck_add", self._handle, plan.variables.index(name), *terms)

    def ready(self) -> bool:
        """Whether `round` or `finish` would return without waiting."""
        answer = ctypes.c_int()
        _native.call("sumcheck_ready", self._handle, ctypes.byref(answer))
        return bool(answer.value)

    def wait(self) -> None:
        """Sleeps until that is so. Those two spin instead, and answer sooner."""
        _native.call("sumcheck_wait", self._handle)

    def abandon(self) -> None:
        """Ends any run early, and lets go of its tables."""
        _native.call("sumcheck_abandon", self._handle)
        self._call = None

    def _run(self) -> Call:
        if self._call is None:
            raise Error("no run is under way: call begin", Status.STATE)
        return self._call

    def _fetch(self, function: str, count: int) -> list[int]:
        out = ctypes.create_string_buffer(count * self._plan.element_bytes)
        _native.call(function, self._handle, out)
        return self._plan._unpack(out.raw)
