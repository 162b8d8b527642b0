"""Input that may not mean what was intended. A warning says what was understood."""

import ctypes
import inspect
import warnings
from collections.abc import Sequence

from . import _native
from ._arrays import Shape, View


class InputWarning(UserWarning):
    """An argument was accepted, but is easily mistaken. The message gives a form that is not."""


def warn(message: str | None) -> None:
    """Blames the first caller outside this package, if there is a message."""
    if not message:
        return
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, InputWarning, stacklevel=level)


def shape_in_elements(view: View, element_bytes: int) -> Shape | None:
    """None unless each item, or each row, is an element."""
    if view.item_bytes == element_bytes:
        return view.shape
    if len(view.shape) > 1 and view.shape[-1] * view.item_bytes == element_bytes:
        return view.shape[:-1]
    return None


def check_type(view: View) -> None:
    if not view.plain:
        warn(
            f"the bytes of an array of dtype {view.item_type} are used as they are, and not its "
            "values: use little-endian integers, or gftune.Field(...).array(values)"
        )


def check_elements(views: Sequence[View], element_bytes: int, noun: str = "elements") -> None:
    """Checks arrays of elements. Those of one length go together, item by item."""
    shapes: dict[int, Shape] = {}
    for view in views:
        check_type(view)
        shape = shape_in_elements(view, element_bytes)
        if shape is None and view.item_bytes > 1 and view.nbytes > 0:
            layout = "an item" if view.item_bytes > element_bytes else "a row"
            warn(
                f"an array of dtype {view.item_type} and shape {view.shape} is read as "
                f"{view.nbytes // element_bytes} {noun} of {element_bytes} bytes: give it "
                f"{layout} of that size for each"
            )
        if shape is not None and view.has_shape and shapes.setdefault(view.nbytes, shape) != shape:
            warn(
                f"arrays of the shapes {shapes[view.nbytes]} and {shape} are paired in the order "
                "of their memory: give them one shape"
            )


def check_integers(integers: object, element_bytes: int) -> None:
    """Checks a sequence in which each integer is an element."""
    of_bytes = isinstance(integers, bytes | bytearray) or getattr(integers, "itemsize", 0) == 1
    if of_bytes and element_bytes > 1:
        warn(
            "each of these bytes is read as an element of its own: give a list of integers, such "
            "as [int.from_bytes(element, 'little')]"
        )


def note(function: str, *texts: str | None) -> str:
    """What the library has to say of texts that are easily mistaken, which is mostly nothing."""
    room = ctypes.create_string_buffer(1024)
    given = (None if each is None else _native.string("a text", each) for each in texts)
    _native.number(function, *given, room, len(room))
    return room.value.decode(errors="replace")
