"""AES-GCM and AES-GCM-SIV. A sealed message is its ciphertext and then a tag of 16 bytes."""

import ctypes
import itertools
import struct
from collections.abc import Sequence

from . import _native
from ._arrays import Array
from ._call import Call
from ._native import Error, Status
from ._operation import Operation
from .hashes import span

TAG_BYTES = 16
MESSAGE = struct.Struct("PPQPQPQ")  # gft_aead_message


class Cipher(Operation):
    """What a cipher has beside single messages."""

    def batch(
        self,
        key: bytes,
        ivs: Sequence[bytes],
        messages: Sequence[Array],
        *,
        aads: Sequence[Array] | None = None,
    ) -> list[Array | None]:
        """Seals or opens messages under one key, in one launch, and waits for it.

        A message whose tag is wrong, or that is too short to have one, gives None.
        """
        if len(ivs) != len(messages) or (aads is not None and len(aads) != len(messages)):
            raise Error("there must be an IV, and an aad if there are any, for each message")
        if len(messages) == 0:
            return []
        key = _native.buffer("the key", key)
        ivs = [_native.buffer("an IV", iv) for iv in ivs]
        growth = -TAG_BYTES if self._options["decrypt"] else TAG_BYTES
        with Call(self, messages[0]) as call:
            inputs = list(map(call.view, messages))
            extras = [None] * len(inputs) if aads is None else list(map(call.view, aads))
            outputs = [call.raw(None, max(0, view.nbytes + growth)) for view in inputs]
            lengths = list(map(len, ivs))
            places = itertools.accumulate(lengths, initial=call.upload(b"".join(ivs), sum(lengths)))
            listing = b"".join(
                MESSAGE.pack(call.write(out), iv, length, *span(call, aad), *span(call, data))
                for out, iv, length, aad, data in zip(
                    outputs, places, lengths, extras, inputs, strict=False
                )
            )
            statuses = self._launch_batch(call, key, listing)
            for index, status in enumerate(statuses):
                if status == Status.ARGUMENT and inputs[index].nbytes + growth >= 0:
                    raise Error(
                        f"message {index} has an IV of {lengths[index]} bytes, or another length, "
                        f"that {self._operation} does not allow: an IV of 12 bytes always suits"
                    )
        return [
            None if status else out.array for out, status in zip(outputs, statuses, strict=True)
        ]

    def _launch_batch(self, call: Call, key: bytes, listing: bytes) -> list[int]:
        """Returns each message's status."""
        statuses = (ctypes.c_uint32 * (len(listing) // MESSAGE.size))()
        nbytes = ctypes.sizeof(statuses)
        memory = call.temporary(nbytes)
        listed = call.upload(listing, len(listing))
        call.run("aead_batch", memory, key, len(key), listed, len(statuses))
        _native.call("download", self.context._handle, statuses, memory, nbytes, call.stream)
        return list(statuses)
