"""The package's copy of the C interface, against the headers."""

import ctypes
import re

from gftune import _native

STRUCTS = {
    "gft_error": _native.Failure,
    "gft_context_options": _native.ContextOptions,
    "gft_plan_options": _native.PlanOptions,
    "gft_operand": _native.Operand,
    "gft_launch": _native.Launch,
    "gft_source": _native.Endpoint,
    "gft_sink": _native.Endpoint,
    "gft_hash_state": _native.HashState,
}


def letter(declaration):
    if "*" in declaration:
        return "p"
    return {"uint64_t": "n", "size_t": "n", "void": "-"}.get(declaration.split()[0], "i")


def test_functions_match(root):
    headers = "".join(path.read_text() for path in (root / "runtime/include").rglob("*.h"))
    declared = {
        name: "".join(map(letter, [result, *parameters.split(",")]))
        for result, name, parameters in re.findall(
            r"\nGFT_API ([^(]*)gft_(\w+)\((.*?)\);", headers, re.S
        )
    }
    for name, letters in _native.FALLIBLE.items():
        assert declared[name] == f"i{letters}p", name
    for name, letters in _native.INFALLIBLE.items():
        assert declared[name] in (letters.replace("t", "p"), letters.replace("t", "p") + "-"), name


def test_structs_and_statuses_match(root, run, tmp_path):
    facts = [f"GFT_ERROR_{status.name} == {status.value}" for status in _native.Status]
    for name, struct in STRUCTS.items():
        facts.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
        members = (member for member, _ in struct._fields_ if member != "callback")
        facts += (f"offsetof({name}, {each}) == {getattr(struct, each).offset}" for each in members)
    source = tmp_path / "facts.c"
    assertions = (f'_Static_assert({fact}, "{fact}");\n' for fact in facts)
    source.write_text("#include <gftune.h>\n" + "".join(assertions))
    run("cc", "-fsyntax-only", "-I", root / "runtime/include", source)
