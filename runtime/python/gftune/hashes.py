"""GHASH and POLYVAL. A digest is 16 bytes, in an array of the data's kind."""

import ctypes
import struct
from collections.abc import Sequence
from typing import Any, Generic, cast

from . import _native
from ._arrays import Array, View, view_of
from ._call import Call, endpoints
from ._native import Error
from .plan import Context, Handle, Plan

HASH_BYTES = 16
STATE_MEMORY = 64
MESSAGE = struct.Struct("16sPQPQ")  # gft_hash_message


def checked(key: bytes) -> bytes:
    raw = bytes(memoryview(key))
    if len(raw) != HASH_BYTES:
        raise Error(f"a key has {HASH_BYTES} bytes, not {len(raw)}")
    return raw


def span(call: Call, view: View | None) -> tuple[int, int]:
    return (0, 0) if view is None else (call.read(view), view.nbytes)


class Hash(Plan):
    """`size`, a message's blocks, and `batch`, their number, choose among the tuned variants."""

    OPERATION: str

    def __init__(
        self,
        context: Context,
        *,
        size: int | None = None,
        batch: int | None = None,
        variant: str | None = None,
    ) -> None:
        super().__init__(context, self.OPERATION, size=size, batch=batch, variant=variant)

    def batch(
        self,
        keys: Sequence[bytes],
        messages: Sequence[Array],
        *,
        aads: Sequence[Array] | None = None,
        out: Array | None = None,
    ) -> Array:
        """Hashes each message under its own key, in one launch. It waits to upload their list."""
        if len(keys) != len(messages) or (aads is not None and len(aads) != len(messages)):
            raise Error("there must be a key, and an aad if there are any, for each message")
        with Call(self, *messages) as call:
            extras = [None] * len(messages) if aads is None else list(map(call.view, aads))
            listing = b"".join(
                MESSAGE.pack(checked(key), *span(call, aad), *span(call, data))
                for key, aad, data in zip(keys, extras, call.inputs, strict=True)
            )
            output = call.raw(out, len(messages), HASH_BYTES)
            listed = call.upload(listing, len(listing))
            call.run("hash_batch", call.write(output), listed, len(messages), size=0)
        return cast(Array, output.array)

    def begin(self, key: bytes, *, like: Array) -> "HashStream[Array]":
        """Starts a message that arrives in pieces, which are arrays of the kind of `like`."""
        return HashStream(self, key, like)

    def _digest(self, key: bytes, data: Array, aad: Array | None, out: Array | None) -> Array:
        call = Call(self, data)
        extra = None if aad is None else call.view(aad)
        output = call.raw(out, HASH_BYTES)
        head = (output.address, checked(key))
        if call.on_host:
            sources = (extra and endpoints(extra), endpoints(call.first))
            self.context._run_pipeline("pipeline_hash", self._handle, *head, *sources)
        elif self.OPERATION == "ghash":
            call.run("ghash", *head, *span(call, extra), *span(call, call.first))
        else:
            call.run("polyval", *head, *span(call, call.first))
        return cast(Array, output.array)


class Ghash(Hash):
    """GCM's GHASH of the additional data, the ciphertext and the block of their lengths."""

    OPERATION = "ghash"

    def __call__(
        self, key: bytes, data: Array, *, aad: Array | None = None, out: Array | None = None
    ) -> Array:
        return self._digest(key, data, aad, out)


class Polyval(Hash):
    """POLYVAL, with the last block padded by zeros."""

    OPERATION = "polyval"

    def __call__(self, key: bytes, data: Array, *, out: Array | None = None) -> Array:
        return self._digest(key, data, None, out)


class HashStream(Handle, Generic[Array]):
    """One message, in pieces that may split blocks. Keep all its calls on one CUDA stream."""

    def __init__(self, plan: Hash, key: bytes, like: Array) -> None:
        # Holding `like` itself would keep its memory, and stop a bytearray from being resized.
        self._owner = Call(plan, view_of(like, plan.context).empty((1,), raw=True).array)
        self._state: Any = ctypes.pointer(_native.HashState())
        memory = self._owner.temporary(STATE_MEMORY)
        _native.call("hash_begin", self._state, plan._handle, checked(key), memory)

    def update_aad(self, aad: Array) -> None:
        """All of the additional data comes before the rest."""
        self._append("hash_update_aad", aad)

    def update(self, data: Array) -> None:
        self._append("hash_update", data)

    def finish(self, *, out: Array | None = None) -> Array:
        with Call(self._owner.plan, self._owner.first.array) as call:
            output = call.raw(out, HASH_BYTES)
            _native.call("hash_finish", self._state, call.write(output), call.launch())
        return cast(Array, output.array)

    def _append(self, function: str, piece: Array) -> None:
        with Call(self._owner.plan, self._owner.first.array, piece) as call:
            _native.call(function, self._state, *span(call, call.inputs[1]), call.launch())
