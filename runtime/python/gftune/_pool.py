"""Device memory that is kept for reuse, since allocating takes far longer than launching.

All work on it is queued on the default stream. So a block may serve again as soon as its last
owner lets go, even while that owner's work is still queued.
"""

import contextlib
import ctypes
import sys
import weakref
from collections import defaultdict

from . import _native
from ._native import Error, Status

IDLE_LIMIT = 2 << 30  # what is kept is lost to the process's other libraries
GRAIN = 512


class Block:
    """Device memory, which is given back when this is collected."""

    __slots__ = ("__weakref__", "address", "writable")

    def __init__(self, address: int, writable: bool = True) -> None:
        self.address = address
        self.writable = writable


class Pool:
    """The blocks of one context."""

    def __init__(self, handle: int) -> None:
        self.handle = handle
        self.idle: defaultdict[int, list[int]] = defaultdict(list)  # addresses, by length
        self.idle_bytes = 0
        self.lent: dict[weakref.ref[Block], tuple[int, int, object]] = {}
        self.exported: set[int] = set()  # another library may use these on a stream of its own

    def take(self, nbytes: int, context: object) -> Block:
        """The block keeps `context` open."""
        nbytes += -nbytes % GRAIN
        try:
            address = self.idle[nbytes].pop()
            self.idle_bytes -= nbytes
        except IndexError:
            address = self.allocate(nbytes)
        block = Block(address)
        self.lent[weakref.ref(block, self.give_back)] = (address, nbytes, context)
        return block

    def allocate(self, nbytes: int) -> int:
        memory = ctypes.c_void_p()
        arguments = (self.handle, ctypes.byref(memory), _native.unsigned("a length", nbytes))
        try:
            _native.call("alloc", *arguments)
        except Error as error:
            if error.status != Status.MEMORY:
                raise
            self.empty()
            _native.call("alloc", *arguments)
        return memory.value or 0

    def give_back(self, block: "weakref.ref[Block]") -> None:
        address, nbytes, _context = self.lent.pop(block)  # which stays open until the return
        if sys.is_finalizing():  # CUDA may be gone
            return
        if address in self.exported or nbytes > IDLE_LIMIT:
            self.exported.discard(address)
            _native.FUNCTIONS["free"](self.handle, address)  # which waits for every stream
            return
        if self.idle_bytes + nbytes > IDLE_LIMIT:
            self.empty()
        self.idle[nbytes].append(address)
        self.idle_bytes += nbytes

    def empty(self) -> None:
        self.idle_bytes = 0
        for addresses in self.idle.copy().values():
            with contextlib.suppress(IndexError):  # other threads take from the list too
                while True:
                    _native.FUNCTIONS["free"](self.handle, addresses.pop())
