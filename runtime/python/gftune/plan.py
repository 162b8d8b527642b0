"""Contexts, and what all plans share."""

import ctypes
import itertools
import operator
import os
import threading
import weakref
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from . import _mistakes, _moduli, _native
from ._native import Error
from ._pool import Pool

FieldName = Any
"""A name, a modulus as text, an integer or its exponents, or a field or an array of galois."""


def release(function: str, handle: int, owner: object) -> None:
    """Holding `owner` makes it outlive the handle."""
    _native.FUNCTIONS[function](handle)


def own(wrapper: object, function: str, handle: int, owner: object = None) -> int:
    """Frees a handle once its wrapper is collected. At exit, CUDA may be gone: nothing is freed."""
    weakref.finalize(wrapper, release, function, handle, owner).atexit = False
    return handle


class Handle:
    """A copy would go on using the handle after the original had freed it."""

    def __reduce__(self) -> str:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled: make another")


class Context(Handle):
    """One device and one tuning database. Any number of threads may share it and its plans.

    `device` is "cuda:N" or "host". `database` and `nvrtc` have the command's defaults.
    """

    def __init__(
        self,
        device: str = "cuda:0",
        *,
        database: str | os.PathLike[str] | None = None,
        nvrtc: str | os.PathLike[str] | None = None,
    ) -> None:
        self.device = str(device)
        values = {"device": self.device, "database": database, "nvrtc": nvrtc}
        self._handle = _native.create(
            "context_open", _native.options(_native.ContextOptions, values)
        )
        own(self, "context_close", self._handle)
        self.device_name = _native.text("context_device_name", self._handle)
        self._gpu = None if self.device == "host" else int(self.device.partition(":")[2] or 0)
        # Finalisers of one object run latest first, so the pipeline goes before the context.
        self._pipeline = own(
            self, "pipeline_free", _native.create("pipeline_create", self._handle, None)
        )
        self._pipeline_lock = threading.Lock()
        self._pool = Pool(self._handle)
        weakref.finalize(self, self._pool.empty).atexit = False

    def _wait(self, stream: int | None = None) -> None:
        _native.call("synchronize", self._handle, stream)

    def _check_gpu(self, gpu: int | None) -> None:
        if gpu is not None and gpu != self._gpu:
            raise Error(
                f"the array is on cuda:{gpu} and the plan on {self.device}: "
                "open a context on the array's device"
            )

    def _run_pipeline(self, function: str, *arguments: object) -> None:
        with self._pipeline_lock:
            _native.call(function, self._pipeline, *arguments)


class Plan(Handle):
    """One operation's kernels, loaded and ready.

    `origin` says where `variant` came from: "tuned", "nearest", "shipped", "model" or "requested".
    Single elements, such as challenges, are Python integers with bit i the coefficient of x^i.
    """

    def __init__(self, context: Context, operation: str, **values: Any) -> None:
        field = values.get("field")
        values["field"] = _moduli.text(field)
        options = _native.options(_native.PlanOptions, values)
        if isinstance(field, str) or values["field"] != "283":  # which is how 0x11b arrives
            _mistakes.warn(_mistakes.note("field_note", values["field"]))
        self._options = values
        self._order_note = _mistakes.note("expr_note", values.get("expr"), values["field"])
        self.context = context
        self._operation = operation
        self._handle = _native.create("plan_create", context._handle, operation.encode(), options)
        own(self, "plan_free", self._handle, context)
        self.field = _native.text("plan_field", self._handle)
        self.size = values.get("size")
        self.variant = _native.text("plan_variant", self._handle)
        self.origin = _native.text("origin_name", _native.number("plan_origin", self._handle))
        self.element_bytes = _native.number("plan_element_bytes", self._handle)

    @cached_property
    def field_order(self) -> int:
        """The number of the field's elements."""
        return _moduli.order(self)

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """The expression's variables, in the order that calls take their arrays."""
        names = (
            _native.FUNCTIONS["plan_variable_name"](self._handle, i) for i in itertools.count()
        )
        return tuple(name.decode() for name in itertools.takewhile(bool, names))

    def __repr__(self) -> str:
        return f"<{self._operation} on {self.context.device}, {self.origin}: {self.variant}>"

    def field_add(self, a: int, b: int) -> int:
        """This and the next three work on single elements of the plan's field, on the CPU."""
        return self._on_cpu("field_add", a, b)

    def field_sub(self, a: int, b: int) -> int:
        return self._on_cpu("field_sub", a, b)

    def field_mul(self, a: int, b: int) -> int:
        return self._on_cpu("field_mul", a, b)

    def field_inverse(self, a: int) -> int:
        return self._on_cpu("field_inverse", a)

    def _in_order(self, arrays: tuple[Any, ...], named: Mapping[str, Any]) -> tuple[Any, ...]:
        """An array for each variable, from the first ones by position and the others by name."""
        rest = self.variables[len(arrays) :]
        if len(arrays) > len(self.variables) or set(named) != set(rest):
            raise Error(f"there must be one array for each variable: {', '.join(self.variables)}")
        if arrays:
            _mistakes.warn(self._order_note)
        return (*arrays, *(named[name] for name in rest))

    def _scratch_bytes(self, size: int) -> int:
        return _native.number("plan_scratch_bytes", self._handle, size)

    def _on_cpu(self, function: str, *elements: int) -> int:
        out = ctypes.create_string_buffer(self.element_bytes)
        _native.call(function, self._handle, out, *(self._pack([each]) for each in elements))
        return self._unpack(out.raw)[0]

    def _pack(self, elements: Iterable[int]) -> bytes:
        _mistakes.check_integers(elements, self.element_bytes)
        try:
            return b"".join(
                operator.index(each).to_bytes(self.element_bytes, "little") for each in elements
            )
        except OverflowError:
            raise Error(f"an element must be from 0 to 2^{8 * self.element_bytes} - 1") from None

    def _unpack(self, raw: bytes) -> list[int]:
        step = self.element_bytes
        return [int.from_bytes(raw[i : i + step], "little") for i in range(0, len(raw), step)]
