"""Tuned GPU kernels for finite fields.

Open a context, make a plan, call it many times:

    context = gftune.Context()
    mul = gftune.Mul(context, field="gf128")
    products = mul(a, b)
"""

import importlib
import sys
from typing import TYPE_CHECKING

from ._mistakes import InputWarning as InputWarning
from ._native import Error as Error
from ._native import Status as Status
from ._native import version
from ._released import place_classes
from .hashes import HashStream as HashStream
from .kernel import Kernel as Kernel
from .operations import *  # noqa: F403
from .plan import Context as Context
from .plan import Plan as Plan
from .sumcheck import Prover as Prover

if TYPE_CHECKING:
    from .device_array import DeviceArray as DeviceArray
    from .field import Field as Field
    from .field_array import FieldArray as FieldArray
else:
    __all__ = [name for name, value in globals().items() if isinstance(value, type)]

    def __getattr__(name: str) -> object:
        """These need NumPy, for which the rest, and the command, should not wait."""
        if name not in ("DeviceArray", "Field", "FieldArray"):
            raise AttributeError(f"module 'gftune' has no attribute {name!r}")
        return getattr(importlib.import_module(".field", __name__), name)


place_classes(sys.modules[__name__])
__version__ = version()
