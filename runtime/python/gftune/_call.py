"""The arrays of one call: checked, allocated and, if they are in host memory, moved."""

import ctypes
import math
from collections.abc import Sequence
from typing import Any

from . import _mistakes, _moduli, _native
from ._arrays import View, view_of
from ._native import Error
from ._pool import Block
from .plan import Plan


class Call:
    """A call on arrays of one library and device, which `first` sets.

    As a context manager it fetches the outputs that are in host memory, if the call succeeds.
    """

    def __init__(self, plan: Plan, first: object) -> None:
        self.plan = plan
        self.first = view_of(first, plan.context)
        self.on_host = self.first.gpu is None
        plan.context._check_gpu(self.first.gpu)
        self.stream = self.first.stream()
        self.outputs: list[tuple[View, int]] = []
        self.held: list[View | Block] = []

    def __enter__(self) -> "Call":
        return self

    def __exit__(self, kind: object, failure: object, traceback: object) -> None:
        context = self.plan.context._handle
        outputs, self.outputs = self.outputs, []
        for view, memory in outputs if failure is None else ():
            _native.call("download", context, view.address, memory, view.nbytes, self.stream)

    def view(self, array: object) -> View:
        view = view_of(array, self.plan.context)
        if view.gpu != self.first.gpu or not (self.on_host or type(view) is type(self.first)):
            raise Error("the arrays of a call must be on one device, and there of one library")
        self.held.append(view)
        return view

    def check_elements(self, views: Sequence[View]) -> None:
        _mistakes.check_elements(views, self.plan.element_bytes)
        for view in views:
            _mistakes.warn(_moduli.conflict(self.plan, view.array))

    def elements(self, count: int) -> View:
        """A new array of the first's type, with a row for each element if that has."""
        element_bytes = self.plan.element_bytes
        items, rest = divmod(element_bytes, self.first.item_bytes)
        if rest != 0:
            return self.first.empty((count * element_bytes,), raw=True)
        in_rows = self.first.shape[1:][-1:] == (items,)
        return self.first.empty((count, items) if in_rows else (count * items,))

    def raw(self, out: object, *shape: int) -> View:
        """`out`, or a new array of bytes."""
        if out is None:
            return self.first.empty(shape, raw=True)
        view = self.view(out)
        if view.nbytes != math.prod(shape):
            raise Error(f"out must have {math.prod(shape)} bytes, not {view.nbytes}")
        return view

    def temporary(self, nbytes: int) -> int:
        """Device memory. The libraries reuse theirs in stream order, so it may go once queued."""
        context = self.plan.context
        self.held.append(
            context._pool.take(nbytes, context)
            if self.on_host
            else self.first.empty((nbytes,), raw=True)
        )
        return self.held[-1].address

    def upload(self, source: bytes | int, nbytes: int) -> int:
        memory = self.temporary(nbytes)
        _native.call("upload", self.plan.context._handle, memory, source, nbytes, self.stream)
        return memory

    def read(self, view: View) -> int:
        """Where the device finds an input."""
        return self.upload(view.address, view.nbytes) if self.on_host else view.address

    def consume(self, view: View) -> int:
        """The same, for an input that the device overwrites."""
        return self.read(view if self.on_host else writable(view))

    def write(self, view: View) -> int:
        """Where the device puts an output."""
        return self.fetch_later(view, self.temporary(view.nbytes) if self.on_host else view.address)

    def update(self, view: View) -> int:
        """Where the device finds an array that it reads and writes."""
        return self.fetch_later(view, self.read(view))

    def fetch_later(self, view: View, memory: int) -> int:
        writable(view)
        if self.on_host:
            self.outputs.append((view, memory))
        return memory

    def launch(self, scratch_bytes: int = 0) -> Any:
        """A gft_launch."""
        scratch = self.temporary(scratch_bytes) if scratch_bytes > 0 else None
        return ctypes.byref(_native.Launch(self.stream, scratch, scratch_bytes))

    def run(self, function: str, *arguments: object, scratch_bytes: int = 0) -> None:
        """Calls a launch function."""
        _native.call(function, self.plan._handle, *arguments, self.launch(scratch_bytes))


def writable(view: View) -> View:
    if not view.writable:
        raise Error("an array that the call would write is read-only: pass a copy that is not")
    return view


def count(views: Sequence[View], unit: int, noun: str) -> int:
    """How many elements, or other units, each of the arrays holds."""
    lengths = [view.nbytes for view in views]
    if len(set(lengths)) > 1:
        raise Error(f"the inputs must be of equal length, and they have {lengths} bytes")
    if lengths[0] % unit != 0:
        raise Error(f"{lengths[0]} bytes are not a whole number of {noun} of {unit} bytes")
    return lengths[0] // unit


def endpoints(*views: View) -> "ctypes.Array[_native.Endpoint]":
    items = (_native.Endpoint(view.address, view.nbytes) for view in views)
    return (_native.Endpoint * len(views))(*items)
