"""Your own kernels, once `gftune tune NAME.lua` has put them in the database."""

import ctypes
from collections.abc import Sequence

from . import _native
from ._arrays import Array
from ._call import Call
from ._native import Error
from .plan import Context, FieldName, Plan


class Kernel(Plan):
    """The tuned kernel of this name. `field` defaults to the one in its file."""

    def __init__(
        self,
        context: Context,
        name: str,
        *,
        field: FieldName | None = None,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        super().__init__(context, f"kernel:{name}", field=field, size=size, variant=variant)

    def __call__(self, *buffers: Array, size: int, numbers: Sequence[int] = ()) -> None:
        """Takes what the kernel's file declares, in its order. Lengths are not checked."""
        values = (ctypes.c_uint64 * len(numbers))(
            *(_native.unsigned("a number", each) for each in numbers)
        )
        if not buffers:
            raise Error("there must be at least one buffer")
        with Call(self, buffers[0]) as call:
            views = [call.first, *map(call.view, buffers[1:])]
            places = [call.update(view) if view.writable else call.read(view) for view in views]
            call.run(
                "kernel",
                _native.pointers(places),
                len(buffers),
                values,
                len(numbers),
                _native.unsigned("size", size),
            )
