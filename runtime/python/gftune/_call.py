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
    """A call on arrays of one library and device, which the first of `inputs` sets.

    As a context manager it lends device memory to host arrays, and on success fetches the outputs.
    """

    def __init__(self, plan: Plan, *inputs: object) -> None:
        if not inputs:
            raise Error("there must be at least one input")
        self.plan = plan
        self.first = view_of(inputs[0], plan.context)
        self.on_host = self.first.gpu is None
        plan.context._check_gpu(self.first.gpu)
        self.inputs = [self.first, *map(self.view, inputs[1:])]
        self.stream = self.first.stream()
        self.outputs: list[tuple[View, int]] = []
        self.temporaries: list[View | Block] = []

    def __enter__(self) -> "Call":
        return self

    def __exit__(self, kind: object, failure: object, traceback: object) -> None:
        context = self.plan.context._handle
        for view, memory in self.outputs if failure is None else ():
            _native.call("download", context, view.address, memory, view.nbytes, self.stream)

    def view(self, array: object) -> View:
        view = view_of(array, self.plan.context)
        if view.gpu != self.first.gpu or not (self.on_host or type(view) is type(self.first)):
            raise Error("the arrays of a call must be on one device, and there of one library")
        return view

    def count(self, views: Sequence[View] = (), unit: int = 0, noun: str = "elements") -> int:
        """How many elements, or other units, each of the inputs holds."""
        unit = unit or self.plan.element_bytes
        lengths = [view.nbytes for view in views or self.inputs]
        if len(set(lengths)) > 1:
            raise Error(f"the inputs must be of equal length, and they have {lengths} bytes")
        if lengths[0] % unit != 0:
            raise Error(f"{lengths[0]} bytes are not a whole number of {noun} of {unit} bytes")
        if noun == "elements":
            _mistakes.check_elements(self.inputs, unit)
            for view in self.inputs:
                _mistakes.warn(_moduli.conflict(self.plan, view.array))
        return lengths[0] // unit

    def given(self, out: object, nbytes: int) -> View:
        view = self.view(out)
        if not view.writable:
            raise Error("the output is read-only")
        if view.nbytes != nbytes:
            raise Error(f"the output must have {nbytes} bytes, and it has {view.nbytes}")
        return view

    def same_shape(self, out: object) -> View:
        """`out` or, if that is None, a new array like the first input."""
        if out is None:
            return self.first.empty(self.first.shape)
        return self.given(out, self.first.nbytes)

    def elements(self, out: object, count: int) -> View:
        """`out`, or a new array of the first input's type, with a row an element if that has."""
        element_bytes = self.plan.element_bytes
        if out is not None:
            return self.given(out, count * element_bytes)
        items, rest = divmod(element_bytes, self.first.item_bytes)
        if rest != 0:
            return self.first.empty((count * element_bytes,), raw=True)
        in_rows = self.first.shape[1:][-1:] == (items,)
        return self.first.empty((count, items) if in_rows else (count * items,))

    def raw(self, out: object, *shape: int) -> View:
        """`out`, or a new array of bytes."""
        if out is None:
            return self.first.empty(shape, raw=True)
        return self.given(out, math.prod(shape))

    def temporary(self, nbytes: int) -> int:
        """Device memory. The libraries reuse theirs in stream order, so it may go once queued."""
        context = self.plan.context
        self.temporaries.append(
            context._pool.take(nbytes, context)
            if self.on_host
            else self.first.empty((nbytes,), raw=True)
        )
        return self.temporaries[-1].address

    def upload(self, source: bytes | int, nbytes: int) -> int:
        memory = self.temporary(nbytes)
        _native.call("upload", self.plan.context._handle, memory, source, nbytes, self.stream)
        return memory

    def read(self, view: View) -> int:
        """Where the device finds an input."""
        return self.upload(view.address, view.nbytes) if self.on_host else view.address

    def write(self, view: View) -> int:
        """Where the device puts an output."""
        if not self.on_host:
            return view.address
        self.outputs.append((view, self.temporary(view.nbytes)))
        return self.outputs[-1][1]

    def read_all(self) -> "ctypes.Array[ctypes.c_void_p]":
        return _native.pointers([*map(self.read, self.inputs)])

    def launch(self, size: int | None = None) -> Any:
        """A gft_launch, with the scratch for `size` unless that is None."""
        nbytes = (
            0 if size is None else _native.number("plan_scratch_bytes", self.plan._handle, size)
        )
        scratch = self.temporary(nbytes) if nbytes > 0 else None
        return ctypes.byref(_native.Launch(self.stream, scratch, nbytes))

    def run(self, function: str, *arguments: object, size: int | None = None) -> None:
        """Calls a launch function."""
        _native.call(function, self.plan._handle, *arguments, self.launch(size))

    def pipe(self, output: View) -> None:
        """Sends host inputs through the device in chunks."""
        plan = self.plan
        sources = endpoints(*self.inputs)
        plan.context._run_pipeline(
            "pipeline_run", plan._handle, endpoints(output), sources, len(sources)
        )


def endpoints(*views: View) -> "ctypes.Array[_native.Endpoint]":
    items = (_native.Endpoint(view.address, view.nbytes) for view in views)
    return (_native.Endpoint * len(views))(*items)
