"""Tuned GPU kernels for binary fields GF(2^n).

Open a context, make a plan, call it many times:

    context = gftune.Context()
    mul = gftune.Mul(context, field="gf128")
    products = mul(a, b)
"""

import importlib
from typing import TYPE_CHECKING

from ._mistakes import InputWarning
from ._native import Error, Status, version
from .elementwise import Dot, Inv, Map, Mul, Square
from .hashes import Ghash, HashStream, Polyval
from .kernel import Kernel
from .merkle import Commit, Merkle
from .multilinear import Eq, Evaluate, Fold, Prover, Sumcheck
from .ntt import Encode, Ntt
from .plan import Context, Plan

if TYPE_CHECKING:
    from .device_array import DeviceArray as DeviceArray
    from .field import Field as Field
    from .field_array import FieldArray as FieldArray
else:

    def __getattr__(name: str) -> object:
        """These need NumPy, for which the rest, and the command, should not wait."""
        if name not in ("DeviceArray", "Field", "FieldArray"):
            raise AttributeError(f"module 'gftune' has no attribute {name!r}")
        return getattr(importlib.import_module(".field", __name__), name)


__version__ = version()

__all__ = [
    "Commit",
    "Context",
    "Dot",
    "Encode",
    "Eq",
    "Error",
    "Evaluate",
    "Fold",
    "Ghash",
    "HashStream",
    "InputWarning",
    "Inv",
    "Kernel",
    "Map",
    "Merkle",
    "Mul",
    "Ntt",
    "Plan",
    "Polyval",
    "Prover",
    "Square",
    "Status",
    "Sumcheck",
]
