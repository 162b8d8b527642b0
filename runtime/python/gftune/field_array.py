"""Arrays of a field's elements, whose operators give what those of galois give."""

import math
import operator
import struct
from collections.abc import Callable, Iterator
from types import EllipsisType
from typing import TYPE_CHECKING, Any

import numpy
from numpy.typing import NDArray

from . import _moduli, _native
from ._arrays import Shape
from ._exchange import Layout
from ._native import Error
from ._pool import Block
from .device_array import DeviceArray, as_integers

if TYPE_CHECKING:
    from .field import Field

AXIS = struct.Struct("Qq")  # a gft_axis
PRODUCTS_AT_ONCE_BYTES = 256 << 20  # what `@` makes before it sums

# The functions of NumPy that mean something in a field. Any other would work on the integers.
NUMPY_FUNCTIONS: dict[object, Callable[..., Any]] = {
    numpy.sum: lambda array, axis=None: array.sum(axis),
    numpy.prod: lambda array, axis=None: array.prod(axis),
    numpy.array_equal: lambda a, b: numpy.shape(a) == numpy.shape(b) and bool(numpy.all(a == b)),
    numpy.shape: lambda array: array.shape,
    numpy.ndim: lambda array: array.ndim,
}


class FieldArray(DeviceArray):
    """Elements on the device, made by `Field.array`. A scalar is an array of the shape ()."""

    __array_ufunc__ = None  # so that NumPy's operators leave the work to ours

    def __init__(
        self, field: "Field", shape: Shape, block: Block | None = None, layout: Layout | None = None
    ) -> None:
        super().__init__(field.context, field._item, shape, block, layout)
        self.field = field

    def __repr__(self) -> str:
        shown = self.tolist() if self.size <= 64 else f"shape={self.shape}"
        return f"FieldArray({shown}, field={self.field.name!r})"

    def __array_function__(self, function: Any, types: object, args: Any, kwargs: Any) -> Any:
        if function not in NUMPY_FUNCTIONS:
            raise TypeError(
                f"NumPy's {function.__name__} does not work in a field: use the array's operators, "
                "or numpy.asarray(array) for its integers"
            )
        return NUMPY_FUNCTIONS[function](*args, **kwargs)

    def tolist(self) -> Any:
        """Python integers, in nested lists."""
        return self._integers().tolist()

    def __int__(self) -> int:
        if self.size != 1:
            raise TypeError(f"an array of {self.size} elements is no single value: use tolist()")
        return int(self._integers().item())

    def __index__(self) -> int:
        if self.shape:
            raise TypeError(f"an array of the shape {self.shape} is not a scalar")
        return int(self)

    def __bool__(self) -> bool:
        return int(self) != 0

    def __len__(self) -> int:
        return len(self._layout())

    def __iter__(self) -> Iterator["FieldArray"]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: Any) -> "FieldArray":
        """Slices give views, and single elements, lists of indices and masks give copies."""
        view = self._slice(index)
        if view is not None:
            return view if view.shape else view.copy()
        items = numpy.asarray(self._download()[index])
        result = self._like(items.shape)
        result._upload(items)
        return result

    def __setitem__(self, index: Any, values: Any) -> None:
        view, source = self._slice(index), self.field.array(values)
        if view is not None:
            view._assign(source._broadcast(view.shape))
        else:
            items = self._download()
            items[index] = source._download()
            changed = self._like(self.shape)
            changed._upload(items)
            self._assign(changed)

    @property
    def T(self) -> "FieldArray":
        return self._view(self._layout().T)

    def reshape(self, *shape: Any) -> "FieldArray":
        dense = self._dense()
        return dense._view(dense._layout().reshape(*shape))

    def __eq__(self, other: object) -> Any:
        """NumPy's booleans, one for each element."""
        if isinstance(other, FieldArray) or _moduli.is_galois(other):
            return self._download() == self._operand(other)._download()
        kind = None if hasattr(other, "dtype") else object
        return self._integers() == numpy.asarray(self.field._unwrap(other), kind)

    def __ne__(self, other: object) -> Any:
        return numpy.logical_not(self == other)

    def __add__(self, other: Any) -> "FieldArray":
        return self._combine("a+b", self._operand(other))

    def __sub__(self, other: Any) -> "FieldArray":
        return self._combine(
            "a+b" if self.field.characteristic == 2 else "a-b", self._operand(other)
        )

    def __pos__(self) -> "FieldArray":
        return self.copy()

    def __neg__(self) -> "FieldArray":
        return self.copy() if self.field.characteristic == 2 else self._apply("-a")

    def __mul__(self, other: Any) -> "FieldArray":
        """As in galois, a plain integer is a number of additions, and not an element."""
        if not isinstance(other, FieldArray) and are_counts(other):
            other = self.field._multiple(other)
        return self._combine("mul", self._operand(other))

    def __truediv__(self, other: Any) -> "FieldArray":
        return self * self._operand(other)._inverse()

    def __pow__(self, exponent: int | NDArray[Any]) -> "FieldArray":
        if isinstance(exponent, numpy.ndarray) and exponent.ndim > 0 and are_counts(exponent):
            return self._powers(exponent.astype(object))
        exponent = operator.index(exponent)
        if exponent == 0:
            return self.field.ones(self.shape)
        power = base = self._inverse() if exponent < 0 else self._dense()
        for bit in f"{(abs(exponent) - 1) % (self.field.order - 1) + 1:b}"[1:]:
            power = power._apply("square")
            power = power * base if bit == "1" else power
        return power.copy() if power is self else power

    def __matmul__(self, other: Any) -> "FieldArray":
        other = self._operand(other)
        left = self[None] if self.ndim == 1 else self
        right = other[:, None] if other.ndim == 1 else other
        if min(left.ndim, right.ndim) == 0 or left.shape[-1] != right.shape[-2]:
            raise ValueError(f"the shapes {self.shape} and {other.shape} do not fit a product")
        total = left._matrix_product(right)
        rows = total.shape[-2:-1] if self.ndim > 1 else ()
        columns = total.shape[-1:] if other.ndim > 1 else ()
        return total.reshape(total.shape[:-2] + rows + columns)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: Any) -> "FieldArray":
        return self._operand(other) - self

    def __rtruediv__(self, other: Any) -> "FieldArray":
        return self._operand(other) / self

    def __rmatmul__(self, other: Any) -> "FieldArray":
        return self._operand(other) @ self

    def __iadd__(self, other: Any) -> "FieldArray":
        return self._become(self + other)

    def __isub__(self, other: Any) -> "FieldArray":
        return self._become(self - other)

    def __imul__(self, other: Any) -> "FieldArray":
        return self._become(self * other)

    def __itruediv__(self, other: Any) -> "FieldArray":
        return self._become(self / other)

    def __ipow__(self, exponent: int | NDArray[Any]) -> "FieldArray":
        return self._become(self**exponent)

    def sum(self, axis: int | None = None) -> "FieldArray":
        """The sum of all the elements, or along one axis."""
        return self._reduce("a+b", 0, axis)

    def prod(self, axis: int | None = None) -> "FieldArray":
        return self._reduce("mul", 1, axis)

    def _like(
        self, shape: Shape, block: Block | None = None, layout: Layout | None = None
    ) -> "FieldArray":
        return FieldArray(self.field, shape, block, layout)

    def _gather(self, out: DeviceArray) -> None:
        width = self._item.itemsize
        if self._strides is None or any(stride % width for stride in self._strides):
            return super()._gather(out)
        pairs = zip(self.shape, self._strides, strict=True)
        axes = [AXIS.pack(length, stride // width) for length, stride in pairs if length > 1]
        start, nbytes = self._extent()
        view = (start, nbytes // width, b"".join(axes), len(axes), self.size)
        _native.call("strided", self.field._plan("strided")._handle, out._address, *view, None)

    def _integers(self) -> NDArray[Any]:
        items = self._download()
        if items.itemsize <= 8:
            return as_integers(items)
        return numpy.array(self.field._mul._unpack(items.tobytes()), object).reshape(self.shape)

    def _slice(self, index: Any) -> "FieldArray | None":
        """The view that an index selects, or None if it is of a kind that has no view."""
        parts = index if isinstance(index, tuple) else (index,)
        basic = int | numpy.integer | slice | EllipsisType | None
        if not all(isinstance(part, basic) and not isinstance(part, bool) for part in parts):
            return None
        # With an ellipsis NumPy gives a view even of one element, and so never reads the memory.
        return self._view(self._layout()[parts if ... in parts else (*parts, ...)])

    def _broadcast(self, shape: int | Shape) -> "FieldArray":
        return self._view(numpy.broadcast_to(self._layout(), shape, subok=True))

    def _operand(self, other: Any) -> "FieldArray":
        if isinstance(other, FieldArray):
            return other if other.field is self.field else self.field.array(other, copy=False)
        if _moduli.is_galois(other):
            return self.field.array(other)
        raise TypeError(
            f"the other operand is of the type {type(other).__name__}: "
            "make elements of it with field.array(...)"
        )

    def _apply(self, formula: str) -> "FieldArray":
        source, result = self._dense(), FieldArray(self.field, self.shape)
        self.field._run(formula, self.size, result._address, source._address)
        return result

    def _combine(self, formula: str, other: "FieldArray") -> "FieldArray":
        if other.shape != self.shape:
            shape = numpy.broadcast_shapes(self.shape, other.shape)
            return self._broadcast(shape)._combine(formula, other._broadcast(shape))
        a, b, result = self._dense(), other._dense(), FieldArray(self.field, self.shape)
        self.field._run(formula, self.size, result._address, a._address, b._address)
        return result

    def _become(self, result: "FieldArray") -> "FieldArray":
        if result.shape != self.shape:
            raise Error(f"a result of the shape {result.shape} cannot replace one of {self.shape}")
        self._assign(result)
        return self

    def _inverse(self) -> "FieldArray":
        if not self.prod():
            raise ZeroDivisionError("zero has no inverse")
        return self._apply("inv")

    def _or_one(self, chosen: NDArray[Any]) -> "FieldArray":
        """Our elements where `chosen` is true, and ones elsewhere."""
        return self * chosen.astype(int) + self.field._multiple(~chosen)

    def _powers(self, exponents: NDArray[Any]) -> "FieldArray":
        """By squaring and multiplying, for an array of Python's integers."""
        negative = exponents < 0
        base = self._or_one(~negative) / self._or_one(negative) if negative.any() else self
        sizes: NDArray[Any] = abs(exponents)
        power = self.field.ones(numpy.broadcast_shapes(self.shape, exponents.shape))
        for bit in reversed(range(int(sizes.max(initial=0)).bit_length())):
            power = power._apply("square") * base._or_one(sizes >> bit & 1 == 1)
        return power

    def _reduce(self, formula: str, identity: int, axis: int | None) -> "FieldArray":
        """Combines the last half of the rows into the first, until one is left."""
        if axis is None:
            return self.reshape(-1)._reduce(formula, identity, 0)
        work = self._view(numpy.moveaxis(self._layout(), axis, 0)).copy()
        rows, row_size = len(work), math.prod(work.shape[1:])
        if rows == 0:
            return self.field._multiple(identity)._broadcast(work.shape[1:]).copy()
        while (half := rows // 2) > 0:
            rows -= half
            last = work._address + rows * row_size * self._item.itemsize
            self.field._run(formula, half * row_size, work._address, work._address, last)
        return work._view(work._layout()[0, ...]).copy()

    def _matrix_product(self, other: "FieldArray") -> "FieldArray":
        left, right = self[..., None], other[..., None, :, :]

        def terms(start: int, stop: int) -> FieldArray:
            return (left[..., start:stop, :] * right[..., start:stop, :]).sum(-2)

        total = terms(0, 0)
        step = max(1, PRODUCTS_AT_ONCE_BYTES // max(1, total.size * self._item.itemsize))
        for start in range(0, self.shape[-1], step):
            total = total + terms(start, start + step)
        return total


def are_counts(value: object) -> bool:
    """Whether it is a plain integer, or NumPy's array of them."""
    if isinstance(value, numpy.ndarray):
        return value.dtype.kind in "ui" and not _moduli.is_galois(value)
    return isinstance(value, int | numpy.integer)
