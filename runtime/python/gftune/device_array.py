"""Arrays in a context's memory, which other libraries can take without a copy."""

import math
from typing import Any, TypeVar

import numpy
from numpy.typing import NDArray

from . import _exchange, _native
from ._arrays import NumpyView, Shape, View
from ._exchange import CPU, CUDA, DEFAULT_STREAM, Layout
from ._native import Error
from ._pool import Block
from .plan import Context

Self = TypeVar("Self", bound="DeviceArray")


class DeviceArray:
    """What a plan returns for the arrays of JAX, Numba and their like.

    Hand it on by DLPack or the CUDA array interface, or download it with `numpy.asarray`.
    Its work is queued on the default stream.
    """

    def __init__(
        self,
        context: Context,
        item: numpy.dtype[Any],
        shape: Shape,
        block: Block | None = None,
        layout: Layout | None = None,
    ) -> None:
        """New memory, or the part of `block` that `layout` describes."""
        self.context = context
        self.shape = shape
        self.size = math.prod(shape)
        self._item = item
        self._block = block or context._pool.take(self.size * item.itemsize, context)
        self._address = self._block.address if layout is None else layout.address
        self._strides = None if layout is None or layout.flags.c_contiguous else layout.strides

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def copy(self: Self) -> Self:
        """A new, contiguous array."""
        result = self._like(self.shape)
        result._assign(self)
        return result

    __copy__ = copy

    def __reduce__(self) -> str:
        raise TypeError(f"a {type(self).__name__} cannot be pickled: use numpy.asarray(array)")

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("the array is on the device, so NumPy needs a copy of it")
        return numpy.asarray(as_integers(self._download()), dtype)

    def __dlpack_device__(self) -> tuple[int, int]:
        return (CPU, 0) if self.context._gpu is None else (CUDA, self.context._gpu)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        device = self.__dlpack_device__()
        wanted = device if dl_device is None else tuple(dl_device)
        needs_copy = wanted != device or self._strides is not None
        if wanted not in (device, (CPU, 0)) or (needs_copy and copy is False):
            raise BufferError("this array cannot be given as asked: allow a copy, on its device")
        version: dict[str, Any] = {} if max_version is None else {"max_version": max_version}
        if wanted != device:
            return self.__array__().__dlpack__(**version)
        # Before version 1, DLPack cannot say that memory is read-only.
        copied = needs_copy or copy or not (self._block.writable or version)
        layout = (self.copy() if copied else self)._export()
        if stream not in (None, -1, DEFAULT_STREAM):
            self.context._wait()
        return _exchange.relabel(layout.__dlpack__(**version), device)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        if self.context._gpu is None:
            raise AttributeError("an array of the device `host` is not on a GPU")
        layout = self._export()
        # PyTorch ignores the interface's `stream`, so the work is finished instead.
        self.context._wait()
        data = (self._address if self.size > 0 else 0, not self._block.writable)
        return dict(layout.__array_interface__, data=data, stream=None)

    def _export(self) -> NDArray[Any]:
        self.context._pool.exported.add(self._block.address)
        return as_integers(self._layout())

    def _like(
        self: Self, shape: Shape, block: Block | None = None, layout: Layout | None = None
    ) -> Self:
        return type(self)(self.context, self._item, shape, block, layout)

    def _layout(self) -> Layout:
        data = (self._address, not self._block.writable)
        interface = {"shape": self.shape, "typestr": self._item.str, "strides": self._strides}
        return _exchange.layout_of(interface | {"data": data}, self._block)

    def _view(self: Self, layout: Any) -> Self:
        """The same memory, as a view of `_layout()` sees it."""
        return self._like(layout.shape, self._block, layout.view(Layout))

    def _dense(self: Self) -> Self:
        return self if self._strides is None else self.copy()

    def _extent(self) -> tuple[int, int]:
        """The address of the lowest item, and the bytes from there to the end of the highest."""
        strides = self._layout().strides
        reach = [(length - 1) * stride for length, stride in zip(self.shape, strides, strict=True)]
        start = self._address + sum(each for each in reach if each < 0)
        return start, sum(map(abs, reach)) + self._item.itemsize

    def _span(self) -> tuple[int, NDArray[Any], NDArray[Any]]:
        """Downloads the extent. Returns its address, its bytes, and our items among them."""
        start, nbytes = self._extent()
        raw = numpy.empty(nbytes, numpy.uint8)
        _native.call("download", self.context._handle, raw.ctypes.data, start, nbytes, None)
        offset = self._address - start
        return start, raw, numpy.ndarray(self.shape, self._item, raw.data, offset, self._strides)

    def _download(self) -> NDArray[Any]:
        if self.size == 0:
            return numpy.empty(self.shape, self._item)
        return numpy.require(self._span()[2], requirements="C")

    def _upload(self, items: NDArray[Any]) -> None:
        start, raw = self._address, numpy.require(items, requirements="C")
        if self._strides is not None:
            start, raw, ours = self._span()
            ours[...] = items
        _native.call("upload", self.context._handle, start, raw.ctypes.data, raw.nbytes, None)

    def _assign(self, source: "DeviceArray") -> None:
        """Copies an array of the same shape and items into this one, which lies apart from it."""
        if not self._block.writable:
            raise Error("the array is read-only: change a copy of it")
        if self.size == 0:
            return
        if self._strides is None:
            source._gather(self)
        else:
            self._upload(source._download())

    def _gather(self, out: "DeviceArray") -> None:
        """Copies the items into a contiguous array."""
        if self._strides is None:
            nbytes = self.size * self._item.itemsize
            _native.call("copy", self.context._handle, out._address, self._address, nbytes, None)
        else:
            out._upload(self._download())


def as_integers(items: NDArray[Any]) -> NDArray[Any]:
    """A view in which each opaque item is an unsigned integer or, past 8 bytes, a row of them."""
    if items.dtype.kind != "V":
        return items
    if items.itemsize <= 8:
        return items.view(f"<u{items.itemsize}")
    return items[..., None].view("<u8")


def borrow(array: object, context: Context) -> DeviceArray:
    if isinstance(array, DeviceArray) and array.context is context:
        return array
    block, layout = _exchange.borrow(array, context)
    return DeviceArray(context, layout.dtype, layout.shape, block, layout)


class DeviceView(View):
    def __init__(self, array: DeviceArray) -> None:
        super().__init__(array)
        self.memory = array
        self.describe(array._item)
        self.address = array._address
        self.nbytes = array.size * self.item_bytes
        self.shape = array.shape
        self.contiguous = array._strides is None
        self.writable = array._block.writable
        self.gpu = array.context._gpu

    def empty(self, shape: Shape, raw: bool = False) -> View:
        if raw:
            return DeviceView(DeviceArray(self.memory.context, numpy.dtype("uint8"), shape))
        return DeviceView(self.memory._like(shape))


def exchanged_view(array: Any, context: Context) -> View:
    """A view of an array that offers DLPack or the CUDA array interface."""
    if isinstance(array, DeviceArray):
        return DeviceView(array)
    view: View
    if _exchange.gpu_of(array, context) is None:
        view = NumpyView(numpy.from_dlpack(array))
    else:
        view = DeviceView(borrow(array, context))
        view.array = array  # which is what a call returns for `out`
    return view
