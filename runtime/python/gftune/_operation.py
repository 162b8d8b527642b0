"""One launch of any operation, from the table of its operands."""

import ctypes
import struct
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from . import _mistakes, _native
from ._arrays import BufferView, View
from ._call import Call, endpoints, writable
from .plan import Plan

INDEX = struct.Struct("I")


class Operand(NamedTuple):
    """What Python needs of an operand's declaration. Lengths are the library's to check."""

    name: str
    role: str
    holds: str
    on_host: bool = False
    optional: bool = False
    each_variable: bool = False
    mirrors: bool = False  # an output that has the shape of the input, if it is as long
    width: int | str = (
        0  # an output's row in bytes, or its number of shards, or the option for that
    )

    @property
    def is_device_array(self) -> bool:
        return not self.on_host and self.holds != "number"


class Operation(Plan):
    """The base of the classes in operations.py."""

    _OPERANDS: ClassVar[tuple[Operand, ...]] = ()
    _STREAMS: ClassVar[bool] = False  # whether host arrays go through a pipeline

    def _run(self, *values: Any, like: Any = None, named: Mapping[str, Any] | None = None) -> Any:
        """Takes a value or None for each operand, and returns the outputs."""
        operands = self._OPERANDS
        if operands[-1].each_variable:
            last = len(operands) - 1
            values = values[:last] + self._in_order(values[last:], named or {})
            operands += operands[last:] * (len(values) - len(operands))
        lead = leading_index(operands, values)
        call = Call(self, values[lead] if lead is not None else b"" if like is None else like)
        slots = (_native.Operand * len(operands))()
        views = [
            call.first if index == lead else self._view(call, operand, value, slot)
            for index, (operand, value, slot) in enumerate(
                zip(operands, values, slots, strict=True)
            )
        ]
        scratch_bytes = self._measure(call, operands, views, slots)
        for index, operand in enumerate(operands):
            nbytes = slots[index].bytes
            if (
                operand.role == "output"
                and views[index] is None
                and (nbytes or not operand.optional)
            ):
                views[index] = self._new_output(call, operand, nbytes, lead is not None)
        if call.on_host and self._STREAMS and self._options.get("scalars") is None:
            self._stream(views)
        else:
            with call:
                for operand, view, slot in zip(operands, views, slots, strict=True):
                    slot.memory = view and place(call, operand, view)
                call.run("plan_launch", slots, len(slots), scratch_bytes=scratch_bytes)
        results = [
            view and self._result(operand, view)
            for operand, view in zip(operands, views, strict=True)
            if operand.role == "output"
        ]
        return tuple(results) if len(results) > 1 else next(iter(results), None)

    def _view(self, call: Call, operand: Operand, value: Any, slot: _native.Operand) -> View | None:
        if value is None and (
            operand.optional or operand.role == "output" or operand.holds == "number"
        ):
            return None
        if operand.holds == "number":
            slot.number = _native.unsigned(operand.name, value)
            return None
        if not operand.on_host:
            return call.view(value)
        if operand.holds == "elements":
            return BufferView(self._pack(value))
        if operand.holds == "indices":
            return BufferView(_native.integers(operand.name, value, INDEX.size))
        return BufferView(_native.buffer(operand.name, value))

    def _measure(
        self, call: Call, operands: Sequence[Operand], views: Sequence[View | None], slots: Any
    ) -> int:
        """Checks the arrays given, fills in the others' lengths, and returns the scratch's."""
        arrays: dict[str, list[View]] = {"elements": [], "indices": [], "bits": []}
        for operand, view, slot in zip(operands, views, slots, strict=True):
            if view is not None:
                slot.memory, slot.bytes = 1, view.nbytes  # any address tells it from a blank
                if operand.is_device_array and operand.role != "output":
                    arrays.get(operand.holds, []).append(view)
                elif operand.is_device_array and operand.holds == "elements":
                    call.check_elements([view])
        _mistakes.check_elements(arrays["indices"], INDEX.size, "indices")
        scratch_bytes = ctypes.c_uint64()
        _native.call("plan_measure", self._handle, slots, len(slots), ctypes.byref(scratch_bytes))
        call.check_elements(arrays["elements"])
        for view in arrays["bits"]:
            _mistakes.check_type(view)
        return scratch_bytes.value

    def _new_output(self, call: Call, operand: Operand, nbytes: int, has_input: bool) -> View:
        if operand.on_host:
            return BufferView(bytearray(nbytes))
        if operand.holds == "elements":
            if not has_input:
                _mistakes.check_type(call.first)
            elif operand.mirrors and nbytes == call.first.nbytes:
                return call.first.empty(call.first.shape)
            return call.elements(nbytes // self.element_bytes)
        width = self._options[operand.width] if isinstance(operand.width, str) else operand.width
        if not width or operand.holds not in ("bytes", "shards"):
            return call.raw(None, nbytes)
        shape = (nbytes // width, width)
        return call.raw(None, *(reversed(shape) if operand.holds == "shards" else shape))

    def _stream(self, views: Sequence[View | None]) -> None:
        """Sends host arrays through the device in chunks. The output comes first."""
        output, *inputs = filter(None, views)
        arguments = (endpoints(writable(output)), endpoints(*inputs), len(inputs))
        self.context._run_pipeline("pipeline_run", self._handle, *arguments)

    def _result(self, operand: Operand, view: View) -> Any:
        if not operand.on_host:
            return view.array
        if operand.holds == "indices":
            return [index for (index,) in INDEX.iter_unpack(view.array)]
        return self._unpack(view.array) if operand.holds == "elements" else bytes(view.array)


def leading_index(operands: Sequence[Operand], values: Sequence[Any]) -> int | None:
    """Which array sets the call's library and its results' type: an input of elements, if any."""
    ranks = [
        (operand.role == "output", operand.holds != "elements", index)
        for index, (operand, value) in enumerate(zip(operands, values, strict=True))
        if operand.is_device_array and value is not None
    ]
    return min(ranks)[2] if ranks else None


def place(call: Call, operand: Operand, view: View) -> int:
    """Where the launch finds an operand."""
    if operand.on_host:
        return view.address
    if operand.role == "output":
        return call.write(view)
    if operand.role == "in_place":
        return call.update(view)
    return call.consume(view) if operand.role == "consumed" else call.read(view)
