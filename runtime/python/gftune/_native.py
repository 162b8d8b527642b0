"""libgftune through ctypes: its structs, its functions and its errors."""

import ctypes
import enum
import operator
import os
from collections.abc import Iterable, Sequence
from ctypes import c_char_p, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any


class Status(enum.IntEnum):
    """The kinds of failure, as in gftune/status.h."""

    ARGUMENT = 1
    STATE = 2
    UNSUPPORTED = 3
    MEMORY = 4
    DEVICE = 5
    COMPILER = 6
    DATABASE = 7
    IO = 8
    VERIFICATION = 9
    INTERNAL = 10


class Error(Exception):
    """A failure, with a message that names the cause and, where there is one, the cure."""

    def __init__(self, message: str, status: int = Status.ARGUMENT) -> None:
        super().__init__(message)
        self.status = status


class Failure(ctypes.Structure):
    _fields_ = (("status", c_int), ("message", ctypes.c_char * 1020))


class ContextOptions(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("device", c_char_p),
        ("database", c_char_p),
        ("nvrtc", c_char_p),
        ("cuda_context", c_void_p),
    )


class Span(ctypes.Structure):
    """An option that is bytes, and the member after it, which is their length."""

    _fields_ = (("memory", c_char_p), ("bytes", c_uint64))


class PlanOptions(ctypes.Structure):
    """operations.py gives it its members."""


def complete_plan_options(kinds: dict[str, str]) -> None:
    types: dict[str, Any] = {
        "text": c_char_p,
        "number": c_uint64,
        "switch": c_uint64,
        "bytes": Span,
    }
    members = [(name, types[kind]) for name, kind in kinds.items()]
    PlanOptions._fields_ = [("struct_size", c_size_t), *members]


class Operand(ctypes.Structure):
    _fields_ = (("memory", c_void_p), ("bytes", c_uint64), ("number", c_uint64))


class Launch(ctypes.Structure):
    _fields_ = (("stream", c_void_p), ("scratch", c_void_p), ("scratch_bytes", c_uint64))


class Endpoint(ctypes.Structure):
    """A gft_source or a gft_sink."""

    _fields_ = (
        ("memory", c_void_p),
        ("bytes", c_uint64),
        ("callback", c_void_p),
        ("user", c_void_p),
    )


class HashState(ctypes.Structure):
    _fields_ = (("opaque", c_uint64 * 16),)


TYPES: dict[str, Any] = {"p": c_void_p, "n": c_uint64, "i": c_int, "t": c_char_p, "-": None}

# A letter for each parameter: a pointer, a 64-bit number or an int. Each of these also takes a
# gft_error last, and returns a status.
FALLIBLE = {
    "context_open": "pp",
    "alloc": "ppn",
    "upload": "pppnp",
    "download": "pppnp",
    "copy": "pppnp",
    "synchronize": "pp",
    "plan_create": "pppp",
    "plan_measure": "ppnp",
    "plan_launch": "ppnp",
    "pipeline_create": "ppp",
    "pipeline_run": "ppppn",
    "pipeline_hash": "pppppp",
    "pipeline_erasure": "ppp",
    "pipeline_reconstruct": "ppppn",
    "field_add": "pppp",
    "field_sub": "pppp",
    "field_mul": "pppp",
    "field_inverse": "ppp",
    "aead_batch": "pppnpnp",
    "hash_batch": "pppnp",
    "hash_begin": "pppp",
    "hash_update_aad": "ppnp",
    "hash_update": "ppnp",
    "hash_finish": "ppp",
    "sumcheck_create": "pp",
    "sumcheck_begin": "ppnnpnp",
    "sumcheck_begin_bits": "ppnnppnp",
    "sumcheck_begin_short": "pppnnpnp",
    "sumcheck_set_scalars": "ppn",
    "sumcheck_round": "pp",
    "sumcheck_bind": "pp",
    "sumcheck_finish": "pp",
    "sumcheck_copy_tables": "ppn",
    "sumcheck_add": "pnpp",
    "sumcheck_ready": "pp",
    "sumcheck_wait": "p",
    "sumcheck_abandon": "p",
    "eq_extend": "ppnpnp",
    "strided": "pppnpnnp",
    "merkle_open": "ppppnpnp",
    "merkle_multiproof": "ppppnpnp",
    "merkle_open_capped": "ppppnnpnp",
    "merkle_verify": "pppnn",
    "stripes_encode": "ppp",
    "stripes_verify": "pppp",
    "stripes_update": "ppnpp",
    "stripes_reconstruct": "pppnp",
    "kernel": "ppnpnnp",
}

# The result (text, or nothing, as well), and then the parameters.
INFALLIBLE = {
    "version": "t",
    "context_close": "-p",
    "context_device_name": "tp",
    "free": "-pp",
    "pipeline_free": "-p",
    "plan_free": "-p",
    "plan_origin": "ip",
    "origin_name": "ti",
    "plan_variant": "tp",
    "plan_field": "tp",
    "plan_variable_name": "tpn",
    "plan_element_bytes": "np",
    "plan_scratch_bytes": "npn",
    "field_note": "nppn",
    "expr_note": "npppn",
    "sumcheck_free": "-p",
    "sumcheck_degree": "np",
    "sumcheck_table_count": "np",
    "stripes_scratch_bytes": "npp",
    "stripes_verify_scratch_bytes": "npp",
    "merkle_tree_bytes": "nn",
    "merkle_opening_bytes": "npn",
    "merkle_capped_bytes": "npnnn",
    "merkle_multiproof_bytes": "npnpn",
}


def load() -> dict[str, Any]:
    """The functions of the wheel's own library or, outside a wheel, of the installed one."""
    own = Path(__file__).with_name("libgftune.so")
    library = ctypes.CDLL(str(own) if own.exists() else "libgftune.so.0")
    signatures = INFALLIBLE | {name: f"i{letters}p" for name, letters in FALLIBLE.items()}
    return {
        name: ctypes.CFUNCTYPE(*(TYPES[letter] for letter in letters))((f"gft_{name}", library))
        for name, letters in signatures.items()
    }


FUNCTIONS = load()


def call(name: str, *arguments: object) -> None:
    """Calls gft_NAME, and raises its failure."""
    failure = Failure()
    status = FUNCTIONS[name](*arguments, ctypes.byref(failure))
    if status != 0:
        raise Error(failure.message.decode(errors="replace"), status)


def create(name: str, *arguments: object) -> int:
    """Calls a function that stores a pointer through its first parameter, and returns that."""
    handle = c_void_p()
    call(name, ctypes.byref(handle), *arguments)
    return handle.value or 0


def number(name: str, *arguments: object) -> int:
    return int(FUNCTIONS[name](*arguments))


def text(name: str, *arguments: object) -> str:
    return str(FUNCTIONS[name](*arguments), errors="replace")


def pointers(addresses: Sequence[int]) -> "ctypes.Array[c_void_p]":
    return (c_void_p * len(addresses))(*addresses)


def version() -> str:
    return text("version")


def unsigned(name: str, value: int) -> int:
    """Refuses what ctypes would silently wrap."""
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not 0 <= operator.index(value) < 2**64:
        raise Error(f"{name} must be from 0 to 2^64 - 1, not {value}")
    return operator.index(value)


def string(name: str, value: object) -> bytes:
    """Refuses what C would cut short, and integers, which ctypes would take for addresses."""
    if not isinstance(value, str | bytes | os.PathLike):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise Error(f"{name} has a NUL character in it")
    return encoded


def buffer(name: str, value: Any) -> bytes:
    try:
        return bytes(memoryview(value))
    except TypeError:
        raise TypeError(f"{name} must be bytes, not {type(value).__name__}") from None


def integers(name: str, values: Iterable[int], width: int) -> bytes:
    try:
        return b"".join(operator.index(each).to_bytes(width, "little") for each in values)
    except OverflowError:
        raise Error(f"{name} must be integers from 0 to 2^{8 * width} - 1") from None


# The options that are lists of integers, and the bytes of each.
WIDTHS = {"starts": 8, "terms": 4}


def span(name: str, value: Any) -> Span:
    """Bytes, and integers of the right width, are taken as they lie."""
    width = WIDTHS.get(name)
    if width and (
        isinstance(value, list | tuple) or getattr(value, "itemsize", 1) not in (1, width)
    ):
        value = integers(name, getattr(value, "flat", value), width)
    raw = buffer(name, value)
    return Span(raw, len(raw))


CONVERSIONS: dict[Any, Any] = {c_char_p: string, c_uint64: unsigned, Span: span}


def options(kind: type[ctypes.Structure], values: dict[str, Any]) -> Any:
    """A pointer to a struct of options, in which None leaves a member its default."""
    struct = kind(struct_size=ctypes.sizeof(kind))
    types = {member[0]: member[1] for member in kind._fields_}
    for name, value in values.items():
        if name not in types:
            raise TypeError(f"there is no option {name}")
        if f"{name}_elements" in types and not isinstance(value, str | None):
            name = f"{name}_elements"  # as for a basis, which is a name or its elements
        if value is not None:
            convert = CONVERSIONS.get(types[name])
            setattr(struct, name, value if convert is None else convert(name, value))
    return ctypes.pointer(struct)
