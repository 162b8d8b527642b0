"""DLPack and the CUDA array interface, in both directions.

NumPy already knows shapes, strides, DLPack's structs and their lifetimes, but only for the CPU.
So it is shown device memory as a `Layout`, and the device in a capsule is corrected in passing.
"""

import ctypes
import weakref
from typing import Any, cast

import numpy

from ._native import Error
from ._pool import Block
from .plan import Context

CPU, CUDA, CUDA_MANAGED = 1, 2, 13  # DLPack's types of device
DEFAULT_STREAM = 1  # as both protocols name it
DEVICE_OFFSETS = {b"dltensor": 8, b"dltensor_versioned": 40}

capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class Layout(numpy.ndarray[Any, Any]):
    """Where an array's items lie on the device. Take views of it, but never read or copy it."""

    def __repr__(self) -> str:
        return f"Layout(shape={self.shape}, strides={self.strides})"

    __str__ = __repr__

    @property
    def address(self) -> int:
        return int(self.__array_interface__["data"][0])


class Described:
    def __init__(self, interface: dict[str, Any], owner: object) -> None:
        self.__array_interface__ = interface
        self.owner = owner


def layout_of(interface: dict[str, Any], owner: object) -> Layout:
    """The layout that an array interface describes. It keeps `owner` alive."""
    address, read_only = interface["data"]
    # NumPy refuses the address 0, which empty arrays may have.
    described = {name: interface.get(name) for name in ("shape", "typestr", "strides")}
    described |= {"data": (address or 256, read_only), "version": 3}
    return numpy.asarray(Described(described, owner)).view(Layout)


def relabel(capsule: object, device: tuple[int, int]) -> object:
    name = capsule_name(capsule)
    place = capsule_pointer(capsule, name) + DEVICE_OFFSETS[name]
    (ctypes.c_int32 * 2).from_address(place)[:] = list(device)
    return capsule


class Producer:
    """Another library's array on a GPU, which NumPy is to take for one on the CPU."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __dlpack__(self, *, max_version: object = None, **_: object) -> object:
        version = {} if max_version is None else {"max_version": max_version}
        return relabel(self.array.__dlpack__(stream=DEFAULT_STREAM, **version), (CPU, 0))

    def __dlpack_device__(self) -> tuple[int, int]:
        return (CPU, 0)


def gpu_of(array: Any, context: Context) -> int | None:
    """The ordinal of the GPU that holds an array, or None. The array interface does not tell."""
    if hasattr(array, "__dlpack_device__"):
        kind, ordinal = array.__dlpack_device__()
        return int(ordinal) if kind in (CUDA, CUDA_MANAGED) else None
    return (context._gpu or 0) if hasattr(array, "__cuda_array_interface__") else None


def borrow(array: Any, context: Context) -> tuple[Block, Layout]:
    """The memory of another library's array on a GPU, ready for work on the default stream."""
    context._check_gpu(gpu_of(array, context))
    if hasattr(array, "__dlpack__"):
        layout = numpy.from_dlpack(cast(Any, Producer(array))).view(Layout)
    else:
        interface = array.__cuda_array_interface__
        if interface.get("mask") is not None:
            raise Error("an array has a mask: fill its gaps first")
        if interface.get("stream") not in (None, DEFAULT_STREAM):
            context._wait(interface["stream"])
        layout = layout_of(interface, array)
    block = Block(layout.address, layout.flags.writeable)
    weakref.finalize(block, give_back, context, layout).atexit = False
    return block, layout


def give_back(context: Context, layout: Layout) -> None:
    """The lender may reuse the memory on any stream, so `layout` is held until our work is done."""
    context._wait()
