"""Arrays of PyTorch, CuPy and NumPy, and buffers, seen as memory.

No library is imported here: whoever holds one of its arrays has done that already.
"""

import ctypes
import math
import sys
from typing import TYPE_CHECKING, Any, TypeVar

from ._native import Error

if TYPE_CHECKING:
    from .plan import Context

Array = TypeVar("Array")
"""An array of any library, or a buffer such as bytes. Results are of the same kind."""

Shape = tuple[int, ...]


class View:
    """An array's memory, and how to make more arrays like it. It keeps the array alive."""

    address: int
    nbytes: int
    shape: Shape
    has_shape = True  # plain bytes have none to speak of
    item_bytes = 1
    item_type: object = "uint8"
    plain = True  # whether the items are little-endian integers or bytes
    contiguous = True
    writable = True
    gpu: int | None = None  # the device's ordinal; None for host memory

    def __init__(self, array: Any) -> None:
        self.array = array

    def describe(self, dtype: Any) -> None:
        """Takes the facts of a NumPy type."""
        self.item_bytes = dtype.itemsize
        self.item_type = dtype
        self.plain = dtype.kind in "uiVS" and dtype.byteorder != ">"

    def stream(self) -> int:
        """The library's current stream on this array's device."""
        return 0

    def empty(self, shape: Shape, raw: bool = False) -> "View":
        """A new array in the same place: of bytes if `raw`, else of this one's type."""
        raise NotImplementedError


class TorchView(View):
    def __init__(self, array: Any) -> None:
        super().__init__(array)
        if not (array.is_cuda or array.is_cpu):
            raise Error(f"a tensor is on {array.device}: move it to cuda or cpu")
        self.contiguous = array.is_contiguous()
        self.address = array.data_ptr()
        self.item_bytes = array.element_size()
        self.item_type = array.dtype
        self.plain = "int" in str(array.dtype)
        self.nbytes = array.numel() * self.item_bytes
        self.shape = tuple(array.shape)
        self.gpu = array.get_device() if array.is_cuda else None

    def stream(self) -> int:
        if self.gpu is None:
            return 0
        return int(sys.modules["torch"].cuda.current_stream(self.gpu).cuda_stream)

    def empty(self, shape: Shape, raw: bool = False) -> View:
        dtype = sys.modules["torch"].uint8 if raw else self.array.dtype
        return TorchView(self.array.new_empty(shape, dtype=dtype))


class NumpyView(View):
    def __init__(self, array: Any) -> None:
        super().__init__(array)
        if array.dtype.hasobject:
            raise Error(
                "an array holds Python objects: use a type such as uint8 or uint64, "
                "or gftune.Field(...).array(values)"
            )
        self.contiguous = array.flags.c_contiguous
        self.describe(array.dtype)
        self.nbytes = array.nbytes
        self.shape = array.shape
        self.locate()

    def locate(self) -> None:
        self.address, read_only = self.array.__array_interface__["data"]
        self.writable = not read_only

    def empty(self, shape: Shape, raw: bool = False) -> View:
        return NumpyView(sys.modules["numpy"].empty(shape, "uint8" if raw else self.array.dtype))


class CupyView(NumpyView):
    def locate(self) -> None:
        self.address = self.array.data.ptr
        self.gpu = self.array.device.id

    def stream(self) -> int:
        with self.array.device:
            return int(sys.modules["cupy"].cuda.get_current_stream().ptr)

    def empty(self, shape: Shape, raw: bool = False) -> View:
        with self.array.device:
            return CupyView(sys.modules["cupy"].empty(shape, "uint8" if raw else self.array.dtype))


class Buffer(ctypes.Structure):
    """A Py_buffer, of which only the address is read."""

    _fields_ = (("address", ctypes.c_void_p), ("rest", ctypes.c_void_p * 10))


class BufferView(View):
    def __init__(self, array: Any) -> None:
        super().__init__(array)
        self.export = memoryview(array)  # which stops a bytearray from being resized, and so moved
        self.contiguous = self.export.c_contiguous
        self.writable = not self.export.readonly
        self.nbytes = self.export.nbytes
        self.shape = self.export.shape or ()
        self.has_shape = self.export.ndim > 1
        self.item_bytes = self.export.itemsize
        self.item_type = self.export.format
        self.plain = self.export.format.lstrip("@=<") in tuple("cbBhHiIlLqQnN")
        if self.contiguous:
            buffer = Buffer()
            ctypes.pythonapi.PyObject_GetBuffer(
                ctypes.py_object(self.export), ctypes.byref(buffer), 0
            )
            self.address = buffer.address or 0
            ctypes.pythonapi.PyBuffer_Release(ctypes.byref(buffer))

    def empty(self, shape: Shape, raw: bool = False) -> View:
        return BufferView(bytearray(math.prod(shape) * (1 if raw else self.item_bytes)))


LIBRARIES: tuple[tuple[str, str, type[View]], ...] = (
    ("torch", "Tensor", TorchView),
    ("cupy", "ndarray", CupyView),
    ("numpy", "ndarray", NumpyView),
)


def any_view(array: object, context: "Context") -> View:
    for module, name, kind in LIBRARIES:
        if isinstance(array, getattr(sys.modules.get(module), name, ())):
            return kind(array)
    if hasattr(array, "__dlpack__") or hasattr(array, "__cuda_array_interface__"):
        from .device_array import exchanged_view

        return exchanged_view(array, context)
    try:
        return BufferView(array)
    except TypeError:
        raise TypeError(
            f"expected an array or bytes, not {type(array).__name__}: "
            "gftune.Field(...).array(values) makes an array of integers"
        ) from None


def view_of(array: object, context: "Context") -> View:
    view = any_view(array, context)
    if not view.contiguous:
        raise Error("an array is not contiguous in row-major order: pass a contiguous copy")
    return view
