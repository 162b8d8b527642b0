"""The crate gftune-sys, from the public headers. Its declare.rs has the macros written here."""

import re
from collections.abc import Iterator
from pathlib import Path

from declarations import Declared

PATH = "runtime/rust/gftune-sys/src/bindings.rs"
KEYWORDS = {"as", "box", "fn", "gen", "in", "loop", "match", "mod", "move", "ref", "type", "use"}
TYPES = {
    "char": "c_char",
    "double": "f64",
    "int": "c_int",
    "size_t": "usize",
    "unsigned": "c_uint",
    "void": "c_void",
} | {f"{u}int{bits}_t": f"{u or 'i'}{bits}" for u in ("u", "") for bits in (8, 16, 32, 64)}

ENUM = re.compile(r"typedef enum (\w+) \{(.*?)\}", re.S)
STRUCT = re.compile(r"typedef struct (\w+) \{(.*?)\}", re.S)
CALLBACK = re.compile(r"(.*?)\(\*(\w+)\)\((.*)\)")

HEAD = """//! The public headers' declarations. Do not edit it: `make generate` writes it.

use std::ffi::{c_char, c_int, c_uint, c_void};
"""


def identifier(name: str) -> str:
    return "r#" * (name in KEYWORDS) + name


def read(folder: str) -> str:
    """The headers in a folder, without their comments."""
    text = "".join(path.read_text() for path in sorted(Path(folder).rglob("*.h")))
    return re.sub(r"/\*.*?\*/", "", text, flags=re.S)


def rust_type(c_type: str) -> str:
    target, star, _ = c_type.rpartition("*")
    if star:
        constant = "const" in target.rpartition("*")[2].split()
        return f"*{'const' if constant else 'mut'} {rust_type(target)}"
    (name,) = set(c_type.split()) - {"const"}
    return TYPES.get(name, name)


def signature(result: str, parameters: str) -> str:
    named = (declaration(each) for each in parameters.split(",") if each != "void")
    arrow = "" if result.strip() == "void" else f" -> {rust_type(result)}"
    return f"({', '.join(': '.join(each) for each in named)}){arrow}"


def declaration(text: str) -> tuple[str, str]:
    """The name and the Rust type of a parameter, a member or a typedef."""
    text = " ".join(text.split())
    if callback := CALLBACK.fullmatch(text):
        result, name, parameters = callback.groups()
        return identifier(name), f'Option<unsafe extern "C" fn{signature(result, parameters)}>'
    ((c_type, name, length),) = re.findall(r"^(.*?)(\w+)(?:\[(\w+)\])?$", text)
    return identifier(name), f"[{rust_type(c_type)}; {length}]" if length else rust_type(c_type)


def aliases(header: str) -> Iterator[str]:
    for name, _ in ENUM.findall(header):
        yield f"pub type {name} = c_uint;\n"
    for text in re.findall(r"typedef ([^;{]*\));", header):
        yield "pub type {} = {};\n".format(*declaration(text))


def constants(header: str) -> Iterator[str]:
    for name, value in re.findall(r"#define (GFT_\w+) (\d+)\s*\n", header):
        yield f"{name}: usize = {value};"
    for kind, body in ENUM.findall(header):
        for enumerator in filter(str.strip, body.split(",")):
            name, value = enumerator.split("=")
            yield f"{name.strip()}: {kind} = {value.strip()};"


def structs(header: str) -> Iterator[str]:
    for name, body in STRUCT.findall(header):
        yield f"{name} {{"
        yield from ("    {}: {},".format(*declaration(each)) for each in body.split(";")[:-1])
        yield "}"


def functions(header: str) -> Iterator[str]:
    prototypes = re.findall(r"^GFT_API ([^;(]*?)(\w+)\(([^;]*)\);", header, re.M)
    for result, name, parameters in prototypes:
        yield f"fn {name}{signature(result, parameters)};"


def block(macro: str, lines: Iterator[str], end: str = "}") -> str:
    return f"\n{macro} {{\n" + "".join(f"    {line}\n" for line in lines) + f"{end}\n"


def files(_: Declared) -> dict[str, str]:
    gftune, flock = read("runtime/include"), read("provers/flock/include")
    both = gftune + flock
    opaque = (f"{name};" for name in re.findall(r"typedef struct (\w+) \1;", both))
    parts = [
        f"{HEAD}\n",
        *aliases(both),
        block("constants!", constants(both)),
        block("opaque!", opaque),
        block("structs!", structs(both)),
        block('library!(Library linking "gftune"', functions(gftune), "});"),
        block("library!(FlockLibrary", functions(flock), "});"),
    ]
    return {PATH: "".join(parts)}
