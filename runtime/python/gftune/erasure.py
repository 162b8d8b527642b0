"""Erasure codes on shards in separate buffers: a list of K + R arrays, the data first."""

import ctypes
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _native
from ._arrays import Array, View
from ._call import Call, count, writable
from ._native import Error
from ._operation import INDEX, Operand, Operation

Views = Mapping[int, View]  # by the shards' numbers


class Stripes(ctypes.Structure):
    _fields_ = (
        ("shards", ctypes.POINTER(ctypes.c_void_p)),
        ("shard_bytes", ctypes.c_uint64),
        ("count", ctypes.c_uint64),
        ("stride", ctypes.c_uint64),
    )


class Coder(Operation):
    @property
    def data_shards(self) -> int:
        return int(self._options["shards"].split("+")[0])

    @property
    def parity_shards(self) -> int:
        return int(self._options["shards"].split("+")[1])

    def _open(self, shards: Iterable[Array | None]) -> tuple[Call, Views]:
        listed = list(shards)
        total = self.data_shards + self.parity_shards
        if len(listed) != total:
            raise Error(f"give {total} shards, the data and then the parity, not {len(listed)}")
        given = {number: shard for number, shard in enumerate(listed) if shard is not None}
        if not given:
            raise Error("every shard is None")
        call = Call(self, next(iter(given.values())))
        return call, {number: call.view(shard) for number, shard in given.items()}

    def _stripes(self, views: Views, place: Callable[[int, View], int]) -> Any:
        """A gft_stripes, with each shard at the address that `place` gives it."""
        shard_bytes = count(list(views.values()), 1, "bytes")
        addresses = [0] * (self.data_shards + self.parity_shards)
        for number, view in views.items():
            addresses[number] = place(number, view)
        return ctypes.pointer(Stripes(_native.pointers(addresses), shard_bytes))

    def _fill(self, shards: Iterable[Array | None], written: Iterable[int], *lost: object) -> None:
        """Runs the plan's operation. Host arrays stream through the device."""
        call, views = self._open(shards)
        results = set(written)
        stripes = self._stripes(
            views, lambda number, view: (writable(view) if number in results else view).address
        )
        if call.on_host:
            self.context._run_pipeline(f"pipeline_{self._operation}", self._handle, stripes, *lost)
        else:
            scratch_bytes = _native.number("stripes_scratch_bytes", self._handle, stripes)
            function = "stripes_reconstruct" if lost else "stripes_encode"
            call.run(function, stripes, *lost, scratch_bytes=scratch_bytes)


class Protector(Coder):
    def encode(self, shards: Iterable[Array]) -> None:
        """Overwrites the parity shards."""
        self._fill(shards, range(self.data_shards, self.data_shards + self.parity_shards))

    def verify(self, shards: Iterable[Array]) -> bool:
        """Whether the parity is that of the data."""
        call, views = self._open(shards)
        stripes = self._stripes(views, lambda _, view: call.read(view))
        wrong = ctypes.c_uint32()
        flag = call.temporary(ctypes.sizeof(wrong))
        scratch_bytes = _native.number("stripes_verify_scratch_bytes", self._handle, stripes)
        call.run("stripes_verify", flag, stripes, scratch_bytes=scratch_bytes)
        fetched = (ctypes.byref(wrong), flag, ctypes.sizeof(wrong))
        _native.call("download", self.context._handle, *fetched, call.stream)
        return wrong.value == 0

    def update(self, shards: Iterable[Array | None], index: int, old: Array | None) -> None:
        """Corrects the parity after data shard `index` has changed from `old`, or from zeros.

        The other data shards may be None.
        """
        index = _native.unsigned("index", index)
        call, views = self._open(shards)
        used = {n: view for n, view in views.items() if n == index or n >= self.data_shards}
        before = [] if old is None else [call.view(old)]
        count([*views.values(), *before], 1, "bytes")
        with call:
            stripes = self._stripes(
                used or views, lambda n, view: call.read(view) if n == index else call.update(view)
            )
            call.run("stripes_update", stripes, index, call.read(before[0]) if before else None)

    def _new_output(self, call: Call, operand: Operand, nbytes: int, has_input: bool) -> View:
        rows = self.parity_shards * (self._options["batch"] or 1)
        return call.raw(None, rows, nbytes // rows)


class Rebuilder(Coder):
    def rebuild(self, shards: Iterable[Array | None], lost: Iterable[int]) -> None:
        """Overwrites the shards whose numbers are in `lost`, except those that are None."""
        numbers = list(lost)
        self._fill(shards, numbers, _native.integers("lost", numbers, INDEX.size), len(numbers))
