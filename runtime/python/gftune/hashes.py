"""GHASH and POLYVAL. A digest is 16 bytes, in an array of the data's kind."""

import ctypes
import struct
from collections.abc import Sequence
from typing import Any, Generic, cast

from . import _native
from ._arrays import Array, View, view_of
from ._call import Call, endpoints, writable
from ._native import Error
from ._operation import Operation
from .plan import Handle

HASH_BYTES = 16
STATE_MEMORY = 64
MESSAGE = struct.Struct("16sPQPQ")  # gft_hash_message


def checked(key: bytes) -> bytes:
    raw = _native.buffer("a key", key)
    if len(raw) != HASH_BYTES:
        raise Error(f"a key has {HASH_BYTES} bytes, not {len(raw)}")
    return raw


def span(call: Call, view: View | None) -> tuple[int, int]:
    return (0, 0) if view is None else (call.read(view), view.nbytes)


class Hash(Operation):
    """What a hash has beside single messages."""

    _STREAMS = True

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
        if len(messages) == 0:
            raise Error("there must be at least one message")
        with Call(self, messages[0]) as call:
            extras = [None] * len(messages) if aads is None else list(map(call.view, aads))
            listing = b"".join(
                MESSAGE.pack(checked(key), *span(call, aad), *span(call, data))
                for key, aad, data in zip(keys, extras, map(call.view, messages), strict=True)
            )
            output = call.raw(out, len(messages), HASH_BYTES)
            listed = call.upload(listing, len(listing))
            call.run(
                "hash_batch",
                call.write(output),
                listed,
                len(messages),
                scratch_bytes=self._scratch_bytes(0),
            )
        return cast(Array, output.array)

    def begin(self, key: bytes, *, like: Array) -> "HashStream[Array]":
        """Starts a message that arrives in pieces, which are arrays of the kind of `like`."""
        return HashStream(self, key, like)

    def _stream(self, views: Sequence[View | None]) -> None:
        output, key, *aad, data = filter(None, views)
        sources = (endpoints(*aad) if aad else None, endpoints(data))
        head = (self._handle, writable(output).address, key.address)
        self.context._run_pipeline("pipeline_hash", *head, *sources)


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
        with Call(self._owner.plan, self._owner.first.array) as call:
            _native.call(function, self._state, *span(call, call.view(piece)), call.launch())
