"""A field, whose arrays have operators."""

import operator
import struct
from typing import Any

import numpy
from numpy.typing import NDArray

from . import _exchange, _moduli, _native
from ._arrays import Shape
from ._native import Error
from .device_array import DeviceArray, as_integers, borrow
from .field_array import FieldArray
from .plan import Context, FieldName, Plan

WORD_BYTES = 8
OPERAND = struct.Struct("PQQ")  # a gft_operand, made faster than by ctypes


class Field:
    """A finite field on a context, which is cuda:0 unless one is given.

    `field` is a name, a modulus, "prime:P", or a field or an array of galois.
    Each operator makes its plan on first use, and keeps it.
    """

    def __init__(self, field: FieldName = "gf128", context: Context | None = None) -> None:
        self.context = context or Context()
        self._mul = Plan(self.context, "mul", field=field)
        self._plans = {"mul": self._mul}
        self.name = self._mul.field
        self.element_bytes = self._mul.element_bytes
        self.order = self._mul.field_order
        self.characteristic = 2 if self.order % 2 == 0 else self.order
        self._item = numpy.dtype((numpy.void, self.element_bytes))

    def __repr__(self) -> str:
        return f"Field({self.name!r}) on {self.context.device}"

    def array(self, values: Any, *, copy: bool = True) -> FieldArray:
        """An array of integers, of any library's array, or of the elements in a buffer of bytes.

        Each integer is an element. Where elements are wider than 8 bytes, so is each row of an
        array whose rows have that size. With `copy=False`, the result shares the memory of an
        array that is on the device, and laid out as the field's elements are.
        """
        _moduli.check_same(self._mul, values)
        if isinstance(values, FieldArray) and values.context is self.context:
            return values.copy() if copy else values
        if isinstance(values, FieldArray) and not values.shape:  # its words are not a row yet
            return self.array(values[None], copy=copy).reshape(())
        if _exchange.gpu_of(values, self.context) is not None:
            source = borrow(values, self.context)
            shared = self._share(source)
            if shared is not None:
                return shared.copy() if copy else shared
            values = source
        if isinstance(values, DeviceArray):
            values = numpy.asarray(values)
        if not copy:
            raise Error("these values need a copy: they are not laid out as elements on the device")
        items = self._items(self._unwrap(values) if isinstance(values, list | tuple) else values)
        result = FieldArray(self, items.shape)
        result._upload(items)
        return result

    __call__ = array

    def zeros(self, shape: int | Shape) -> FieldArray:
        return self.array(0)._broadcast(shape).copy()

    def ones(self, shape: int | Shape) -> FieldArray:
        return self._multiple(1)._broadcast(shape).copy()

    def _multiple(self, count: int | NDArray[Any]) -> FieldArray:
        """1 + 1 + ... + 1, for each count. A field need not store its one as the integer 1."""
        one = self._mul.field_mul(1, self._mul.field_inverse(1))
        return self.array(
            numpy.asarray(count).astype(object) % self.characteristic * one % self.order
        )

    def _unwrap(self, values: Any) -> Any:
        """Nested lists, with integers in place of a field's arrays. NumPy would see their words."""
        if isinstance(values, list | tuple):
            return [each if isinstance(each, int) else self._unwrap(each) for each in values]
        _moduli.check_same(self._mul, values)
        return values.tolist() if isinstance(values, FieldArray) else values

    def _share(self, source: DeviceArray) -> FieldArray | None:
        layout = self._as_elements(source._layout())
        if layout is None:
            return None
        shared = FieldArray(self, layout.shape, source._block, layout.view(_exchange.Layout))
        if self.order < 256**self.element_bytes:
            items = shared._download()
            if self._check_items(items) is not items:
                return None
        return shared

    def _as_elements(self, array: NDArray[Any]) -> NDArray[Any] | None:
        """A view of an array whose items or rows are elements as they stand, or None."""
        if array.dtype.kind not in "ui" or array.dtype.byteorder == ">":
            return None
        if array.itemsize == self.element_bytes:
            return array.view(self._item)
        if self._has_rows(array) and array.strides[-1] == array.itemsize:
            return array.view(self._item)[..., 0]
        return None

    def _has_rows(self, array: NDArray[Any]) -> bool:
        row_bytes = array.shape[-1] * array.itemsize if array.ndim > 1 else 0
        return row_bytes == self.element_bytes > WORD_BYTES

    def _items(self, values: Any) -> NDArray[Any]:
        """The elements in host memory, checked."""
        if isinstance(values, bytes | bytearray | memoryview):
            raw = bytes(values)
            if len(raw) % self.element_bytes != 0:
                raise Error(f"{len(raw)} bytes are not a whole number of elements of {self.name}")
            return self._check_items(numpy.frombuffer(raw, self._item))
        # Left to itself, NumPy would make floats of [2**63, 3].
        array = numpy.asarray(values, None if hasattr(values, "dtype") else object)
        if array.dtype.kind in "ui" and not _moduli.is_galois(values):
            items = self._as_elements(numpy.require(array, array.dtype.newbyteorder("<"), "C"))
            if items is not None:
                return self._check_items(items)
        return self._pack(array)

    def _pack(self, integers: NDArray[Any]) -> NDArray[Any]:
        """Makes an element of each integer."""
        items = numpy.zeros(integers.shape, self._item)
        if integers.size == 0:
            return items
        if integers.dtype.kind in "uib":
            self._check(int(integers.min()), int(integers.max()))
            words = as_integers(items)
            (words[..., 0] if self.element_bytes > WORD_BYTES else words)[...] = integers
            return items
        try:
            values = list(map(operator.index, integers.flat))
        except TypeError as error:
            raise TypeError(f"elements are integers, in rows of equal length: {error}") from None
        self._check(min(values), max(values))
        return numpy.frombuffer(self._mul._pack(values), self._item).reshape(integers.shape)

    def _check_items(self, items: NDArray[Any]) -> NDArray[Any]:
        """The items, or a reduced copy where Goldilocks has words of p or more, as Plonky3 may."""
        if self.name == "goldilocks" and (as_integers(items) >= numpy.uint64(self.order)).any():
            return numpy.asarray(as_integers(items) % numpy.uint64(self.order)).view(self._item)
        if items.size > 0 and self.order < 256**self.element_bytes:
            rows = as_integers(items).reshape(items.size, -1)
            for column in reversed(range(rows.shape[1])):
                rows = rows[rows[:, column] == rows[:, column].max()]
            self._check(int.from_bytes(rows[0].tobytes(), "little"))
        return items

    def _check(self, *values: int) -> None:
        for value in values:
            if not 0 <= value < self.order:
                raise Error(
                    f"{value} is not in the field {self.name}, whose elements are from 0 to "
                    f"{self.order - 1}"
                )

    def _plan(self, formula: str) -> Plan:
        """The plan for an operation's name, or for an expression."""
        if formula not in self._plans:
            operation, expr = (formula, None) if formula.isalpha() else ("map", formula)
            plan = Plan(self.context, operation, field=self.name, expr=expr)
            self._plans.setdefault(formula, plan)  # another thread's may already be in use
        return self._plans[formula]

    def _run(self, formula: str, count: int, *addresses: int) -> None:
        """Queues an elementwise operation. The output's address comes first."""
        nbytes = count * self.element_bytes
        operands = [OPERAND.pack(address, nbytes, 0) for address in addresses]
        if not formula.isalpha():
            operands.insert(1, OPERAND.pack(0, 0, 0))  # map's scalars
        plan = self._plan(formula)
        _native.call("plan_launch", plan._handle, b"".join(operands), len(operands), None)
