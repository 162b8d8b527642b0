"""What a table of eq has beside its launch."""

from collections.abc import Sequence
from typing import cast

from . import _native
from ._arrays import Array
from ._call import Call, count
from ._operation import Operation


class EqTable(Operation):
    def extend(self, table: Array, point: Sequence[int]) -> Array:
        """A new table with the point's variables above the table's own: its entry
        c len(table) + j is table[j] times entry c of the point's eq."""
        packed = self._pack(point)
        variables = len(packed) // self.element_bytes
        with Call(self, table) as call:
            size = count([call.first], self.element_bytes, "elements")
            call.check_elements([call.first])
            output = call.elements(size << variables)
            memory = call.write(output)
            source = (call.first.address, call.first.nbytes, call.stream)
            _native.call(
                "upload" if call.on_host else "copy", self.context._handle, memory, *source
            )
            call.run("eq_extend", memory, size, packed, variables)
        return cast(Array, output.array)
