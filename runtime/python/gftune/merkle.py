"""Merkle trees and commitments. A tree is a row of 32 bytes for each digest, the root last."""

import ctypes
from collections.abc import Sequence
from typing import cast

from . import _native
from ._arrays import Array, View
from ._call import Call, count
from ._native import Error, Status
from ._operation import Operation
from .ntt import Encoder

DIGEST_BYTES = 32


def listed(positions: Sequence[int]) -> "ctypes.Array[ctypes.c_uint64]":
    numbers = (_native.unsigned("a position", each) for each in positions)
    return (ctypes.c_uint64 * len(positions))(*numbers)


class TreePlan(Operation):
    """Opening a tree. An opening is a leaf, then its sibling's digest at each level upward."""

    @property
    def leaf_bytes(self) -> int:
        return int(self._options["leaf_bytes"])

    def open(
        self, tree: Array, leaves: Array, positions: Sequence[int], *, out: Array | None = None
    ) -> Array:
        """A row of bytes for each position. A commitment's leaves are its codeword."""
        call = Call(self, leaves)
        row_bytes = self._opening_bytes(self._leaf_count(call, tree))
        return self._gather("open", call, tree, positions, call.raw(out, len(positions), row_bytes))

    def open_capped(
        self, tree: Array, leaves: Array, positions: Sequence[int], log_cap: int
    ) -> Array:
        """The level of 2^log_cap digests, and then openings that stop below it."""
        call = Call(self, leaves)
        shape = (self._leaf_count(call, tree), _native.unsigned("log_cap", log_cap))
        nbytes = _native.number("merkle_capped_bytes", self._handle, *shape, len(positions))
        if nbytes == 0:
            raise Error(f"a tree of {shape[0]} leaves has no level of 2^{log_cap} digests")
        return self._gather("open_capped", call, tree, positions, call.raw(None, nbytes), log_cap)

    def multiproof(
        self, tree: Array, leaves: Array, positions: Sequence[int], *, out: Array | None = None
    ) -> Array:
        """The leaves at ascending positions, then the digests that flock sends with them."""
        call = Call(self, leaves)
        place = (self._leaf_count(call, tree), listed(positions), len(positions))
        nbytes = _native.number("merkle_multiproof_bytes", self._handle, *place)
        if nbytes == 0:
            raise Error(f"give one or more positions that ascend, from 0 to {place[0] - 1}")
        return self._gather("multiproof", call, tree, positions, call.raw(out, nbytes))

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

    def _leaf_count(self, call: Call, tree: object) -> int:
        size = count([call.first], self.leaf_bytes, "leaves")
        if call.view(tree).nbytes != _native.number("merkle_tree_bytes", size):
            raise Error(f"the tree is not of the length that {size} leaves give")
        return size

    def _gather(
        self, kind: str, call: Call, tree: Array, positions: Sequence[int], output: View, *cap: int
    ) -> Array:
        size = call.first.nbytes // self.leaf_bytes
        with call:
            arrays = (call.write(output), call.read(call.view(tree)), call.read(call.first))
            call.run(f"merkle_{kind}", *arrays, size, *cap, listed(positions), len(positions))
        return cast(Array, output.array)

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
