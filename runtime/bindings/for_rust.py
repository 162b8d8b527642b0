"""The crate gftune's type and builder for each operation. Its plan.rs and launch.rs run them."""

import itertools
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from declarations import Declared, inputs, is_device_array, outputs, sentence, type_name
from for_rust_sys import identifier

PATH = "runtime/rust/gftune/src/operations.rs"
HEAD = """//! A type and a builder for each operation.
// Do not edit it: `make generate` writes it.

use crate::{Memory, MemoryMut, Operand, Plain, Result, Stream};
"""
OPTION_TYPES = {"text": "&str", "number": "u64", "switch": "bool", "bytes": "&'a [impl Plain]"}


class Argument(NamedTuple):
    """An operand in one method: its parameter, if it has one, and what the launch is given."""

    value: str
    parameter: str = ""
    about: str = ""


def comment(text: str, indent: str = "    ", hanging: str = "") -> str:
    text = re.sub(r"([\[<*])", r"\\\1", text)
    first = f"{indent}/// "
    return textwrap.fill(text, 100, initial_indent=first, subsequent_indent=first + hanging) + "\n"


def setter(option: Declared) -> str:
    name, kind = identifier(option["name"]), option["kind"]
    about = sentence(option["about"])
    if option["choices"]:
        about += f" It is one of {', '.join(f'`{each}`' for each in option['choices'])}."
    about += " It is required." * option["required"]
    return f"""{comment(about)}\
    pub fn {name}(mut self, value: {OPTION_TYPES[kind]}) -> Self {{
        self.options.{kind}(offset!({name}), value);
        self
    }}
"""


def argument(operand: Declared, switches: tuple[str, ...]) -> Argument:
    name = identifier(operand["name"])
    written = operand["role"] != "input"
    absent = operand["unless"] in switches or operand["when"] not in (None, *switches)
    if absent or (operand["holds"] == "number" and not operand["given"]):
        return Argument("Operand::ABSENT")
    if operand["holds"] == "number":
        kind, maker = "u64", "Operand::number"
    elif operand["on_host"]:
        kind = "&mut [impl Plain]" if written else "&[impl Plain]"
        maker = "Operand::host_output" if written else "Operand::host"
        if operand["holds"] == "indices":
            kind = kind.replace("impl Plain", "u32")
        if operand["optional"]:  # so that None needs no type
            kind = kind.replace("impl Plain", "u8")
    else:
        kind = "&mut dyn MemoryMut" if written else "&dyn Memory"
        maker = "Operand::output" if written else "Operand::input"
    value = f"{maker}({name})"
    if operand["each_variable"]:
        kind, value = f"&[{kind}]", f"{name}.iter().map(|each| {maker}(*each))"
    elif operand["optional"]:
        kind, value = f"Option<{kind}>", f"{name}.map_or(Operand::ABSENT, {maker})"
    return Argument(value, f"{name}: {kind}", f"- `{operand['name']}`: {operand['about']}")


def method(name: str, about: str, arguments: list[Argument], statements: list[str]) -> str:
    present = [each for each in arguments if each.parameter]
    parameters = ["&self", "stream: &Stream", *(each.parameter for each in present)]
    return (
        f"{comment(about)}    ///\n"
        + "".join(comment(each.about, hanging="  ") for each in present)
        + f"    pub fn {name}(\n"
        + "".join(f"        {each},\n" for each in parameters)
        + "    ) -> Result<()> {\n"
        + "".join(f"        {each}\n" for each in statements)
        + "    }\n"
    )


def launch(operation: Declared, arguments: list[Argument], call: str) -> list[str]:
    values = [each.value for each in arguments]
    rest = values.pop() if operation["operands"][-1]["each_variable"] else None
    lines = ["let mut operands = vec![" if rest else "let operands = ["]
    lines += [*(f"    {value}," for value in values), "];"]
    lines += [f"operands.extend({rest});"] * bool(rest)
    return [
        *lines,
        "// SAFETY: each operand has its declared role and place.",
        f"unsafe {{ {call} }}",
    ]


def run(operation: Declared, switches: tuple[str, ...]) -> str:
    arguments = [argument(each, switches) for each in operation["operands"]]
    named = " and ".join(f"`{each}`" for each in switches)
    about = f"Queues a launch of a plan that has {named}." if switches else "Queues a launch."
    name = f"run_with_{'_and_'.join(switches)}" if switches else "run"
    statements = launch(operation, arguments, "self.0.launch(stream, &operands)")
    return method(name, about, arguments, statements)


def run_in_place(operation: Declared) -> Iterator[str]:
    """For an operation whose one output may start where its first array does."""
    operands, written = operation["operands"], outputs(operation)
    if len(written) != 1 or not written[0]["may_alias"] or written[0]["count"]:
        return
    source = next(filter(is_device_array, inputs(operation)))
    if source["each_variable"] or source["optional"] or source["when"]:
        return
    arguments = [argument(each, ()) for each in operands]
    out, over = operands.index(written[0]), operands.index(source)
    arguments[out] = Argument("Operand::ABSENT")
    arguments[over] = argument(source | {"role": "in_place"}, ())
    about = f"Queues a launch that writes its result over the start of `{source['name']}`."
    call = f"self.0.launch_in_place(stream, operands, {out}, {over})"
    yield method("run_in_place", about, arguments, launch(operation, arguments, call))


def methods(operation: Declared) -> Iterator[str]:
    """Operands that depend on an option have methods of their own, so that `run` never changes."""
    conditions = {each[key] for each in operation["operands"] for key in ("when", "unless")}
    switches = sorted(conditions - {None})
    for count in range(len(switches) + 1):
        yield from (run(operation, each) for each in itertools.combinations(switches, count))
    yield from run_in_place(operation)


def plan_type(operation: Declared) -> str:
    name = type_name(operation)
    lifetime = "'a" if any(each["kind"] == "bytes" for each in operation["options"]) else "'_"
    generics = "<'a>" * (lifetime == "'a")
    setters = "\n".join(map(setter, operation["options"]))
    text = f"""
plan_type! {{
{comment(sentence(operation["summary"]))}    {name}, {name}Builder, c"{operation["name"]}"
}}

impl{generics} {name}Builder<{lifetime}> {{
{setters}}}
"""
    if operation["access"] == "public":
        text += f"\nimpl {name} {{\n" + "\n".join(methods(operation)) + "}\n"
    return text


def files(described: Declared) -> dict[str, str]:
    return {PATH: HEAD + "".join(map(plan_type, described["operations"]))}
