"""The generator of bindings, on kinds of operand that no released operation has."""

import importlib
import inspect
import json

import pytest


@pytest.fixture
def for_python(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "runtime/bindings")
    return importlib.import_module("for_python")


def test_a_new_declaration_becomes_a_class(for_python, run, build):
    described = json.loads(run(build / "gftune", "describe", "--json", "square"))
    [operation] = described["operations"]
    out, a = operation["operands"]
    operation["name"] = "two-words"
    operation["operands"] = [
        out,
        out | {"name": "nonce", "holds": "bytes", "on_host": True},
        a | {"name": "in", "unless": "inverse"},
        a | {"name": "lost", "holds": "indices", "on_host": True},
        a | {"name": "slots", "holds": "number"},
    ]
    names = vars(importlib.import_module("gftune.operations")).copy()
    exec(for_python.plan_class(operation), names)
    call = names["TwoWords"].__call__
    assert list(inspect.signature(call).parameters) == [
        "self",
        "lost",
        "slots",
        "like",
        "in_",
        "out",
    ]
    assert for_python.result_type(operation) == "tuple[Array, bytes]"
