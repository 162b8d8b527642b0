"""Fields as Python programs name them, and arrays that bring a field of their own."""

import contextlib
import operator
from typing import TYPE_CHECKING, Any

from ._native import Error

if TYPE_CHECKING:
    from .plan import Plan


def is_galois(value: object) -> bool:
    """Whether it is a field or an array of the package galois."""
    return hasattr(value if isinstance(value, type) else type(value), "irreducible_poly")


def text(field: Any) -> Any:
    """What the library is to read for a field that is not given as text."""
    if is_galois(field):
        field = field if isinstance(field, type) else type(field)
        if field.degree == 1:
            return f"prime:{field.order}"
        if field.characteristic != 2:
            raise Error(f"there is no {field.name} here: an extension field must be binary")
        return hex(int(field.irreducible_poly))
    if hasattr(field, "nonzero_degrees"):  # a polynomial of galois
        return hex(int(field))
    if isinstance(field, list | tuple):
        return str([*map(operator.index, field)])
    return str(operator.index(field)) if hasattr(field, "__index__") else field


def order(plan: "Plan") -> int:
    """The least integer that the plan's field refuses as an element, or reduces."""
    largest = 0
    for bit in reversed(range(8 * plan.element_bytes)):
        with contextlib.suppress(Error):
            if plan.field_add(largest | 1 << bit, 0) == largest | 1 << bit:
                largest |= 1 << bit
    return largest + 1


def conflict(plan: "Plan", array: Any) -> str | None:
    """Says so if an array belongs to another field than the plan's."""
    if is_galois(array):
        theirs = type(array)
        name = text(theirs)
        # Among moduli of one degree n, the value of x^n tells which it is.
        same = theirs.order == plan.field_order and (
            plan.field_mul(1, 1) == 1
            if theirs.degree == 1
            else plan.field_mul(theirs.order // 2, 2) + theirs.order == int(theirs.irreducible_poly)
        )
    else:
        name = getattr(getattr(array, "field", None), "name", plan.field)
        same = name == plan.field
    return None if same else f"the array is in the field {name}, not {plan.field}: use that field"


def check_same(plan: "Plan", array: object) -> None:
    if message := conflict(plan, array):
        raise Error(message)
