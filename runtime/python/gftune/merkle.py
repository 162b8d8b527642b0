"""Merkle trees and commitments. A tree is a row of 32 bytes for each digest, the root last."""

import ctypes
from collections.abc import Sequence
from typing import cast

from . import _native
from ._arrays import Array
from ._call import Call, count
from ._native import Error, Status
from ._operation import Operation
from .ntt import Encoder

DIGEST_BYTES = 32


class TreePlan(Operation):
    """Opening a tree. An opening is a leaf, then its sibling's digest at each level upward."""

    @property
    def leaf_bytes(self) -> int:
        return int(self._options["leaf_bytes"])

    def open(
        self, tree: Array, leaves: Array, positions: Sequence[int], *, out: Array | None = None
    ) -> Array:
        """A row of bytes for each position. A commitment's leaves are its codeword."""
        with Call(self, leaves) as call:
            digests, size = call.view(tree), count([call.first], self.leaf_bytes, "leaves")
            if digests.nbytes != _native.number("merkle_tree_bytes", size):
                raise Error(f"the tree is not of the length that {size} leaves give")
            output = call.raw(out, len(positions), self._opening_bytes(size))
            numbers = (_native.unsigned("a position", each) for each in positions)
            listed = (ctypes.c_uint64 * len(positions))(*numbers)
            arrays = (call.write(output), call.read(digests), call.read(call.first))
            call.run("merkle_open", *arrays, size, listed, len(positions))
        return cast(Array, output.array)

    def verify(self, root: bytes, opening: bytes, leaf_count: int, position: int) -> bool:
        """Whether an opening leads to the root, checked on the CPU."""
        root = bytes(memoryview(root))
        opening = bytes(memoryview(opening))
        place = (_native.unsigned("leaf_count", leaf_count), _native.unsigned("position", position))
        expected = self._opening_bytes(leaf_count)
        if expected == 0:
            raise Error(f"no tree has {leaf_count} leaves: their number is a power of two")
        if len(root) != DIGEST_BYTES or len(opening) != expected:
            raise Error(f"a root has {DIGEST_BYTES} bytes, and an opening here {expected}")
        try:
            _native.call("merkle_verify", self._handle, root, opening, *place)
        except Error as error:
            if error.status != Status.VERIFICATION:
                raise
            return False
        return True

    def _opening_bytes(self, leaf_count: int) -> int:
        return _native.number("merkle_opening_bytes", self._handle, leaf_count)


class Committer(Encoder, TreePlan):
    """A commitment's leaves are the positions of its codeword, each with all the lanes."""

    @property
    def leaf_bytes(self) -> int:
        return int(self._options["lanes"] or 1) * self.element_bytes

    @property
    def leaf_count(self) -> int:
        return self.codeword_size * self.element_bytes // self.leaf_bytes
