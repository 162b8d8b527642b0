"""The first release kept each plan's class in its family's module. They can still be had there."""

import sys
import types

FAMILIES = {
    "elementwise": ("Mul", "Square", "Inv", "Dot", "Map"),
    "multilinear": ("Eq", "Evaluate", "Fold", "Sumcheck", "Prover"),
    "hashes": ("Ghash", "Polyval"),
    "ntt": ("Ntt", "Encode"),
    "merkle": ("Merkle", "Commit"),
}


def place_classes(package: types.ModuleType) -> None:
    for family, classes in FAMILIES.items():
        name = f"{package.__name__}.{family}"
        module = sys.modules.setdefault(name, types.ModuleType(name))
        vars(module).update({each: getattr(package, each) for each in classes})
        setattr(package, family, module)
