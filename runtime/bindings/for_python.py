"""The Python package's class for each operation. runtime/python/gftune/_operation.py runs them."""

import keyword
import subprocess
import sys
import textwrap
from typing import NamedTuple

from declarations import (
    Declared,
    inputs,
    is_device_array,
    may_be_absent,
    outputs,
    sentence,
    type_name,
)

PATH = "runtime/python/gftune/operations.py"

# The hand-written classes that give an operation more than its one launch.
BASES = {
    "commit": "merkle.Committer",
    "encode": "ntt.Encoder",
    "eq": "multilinear.EqTable",
    "erasure": "erasure.Protector",
    "gcm": "ciphers.Cipher",
    "gcm-siv": "ciphers.Cipher",
    "ghash": "hashes.Hash",
    "merkle": "merkle.TreePlan",
    "polyval": "hashes.Hash",
    "reconstruct": "erasure.Rebuilder",
    "sumcheck": "sumcheck.Protocol",
}
OPTION_TYPES = {"text": "str", "number": "int", "switch": "bool", "bytes": "bytes"}
HOST_TYPES = {"elements": "Sequence[int]", "indices": "Sequence[int]", "number": "int"}

HEAD = '''"""A class for each operation. Do not edit it: `make generate` writes it."""

from collections.abc import Sequence
from typing import Literal, cast

from . import {modules}
from ._arrays import Array
from ._operation import Operand, Operation
from .plan import Context, FieldName

__all__ = {names}

_native.complete_plan_options({members})
'''


class Parameter(NamedTuple):
    name: str
    annotation: str
    default: str = ""
    about: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {self.annotation}" + (self.default and f" = {self.default}")


class Signature(NamedTuple):
    positional: list[Parameter]
    keywords: list[Parameter]

    def __str__(self) -> str:
        starred = any(each.name.startswith("*") for each in self.positional)
        star = ["*"] if self.keywords and not starred else []
        return ", ".join(map(str, ["self", *self.positional, *star, *self.keywords]))

    def docstring(self) -> str:
        entries = (
            textwrap.fill(f"{each.name.lstrip('*')}: {each.about}", 90, subsequent_indent="    ")
            for each in self.positional + self.keywords
            if each.about
        )
        return textwrap.indent('"""\n' + "\n".join(entries) + '\n"""', 8 * " ")


def identifier(name: str) -> str:
    return name.replace("-", "_") + "_" * keyword.iskeyword(name)


def options(operation: Declared) -> list[Declared]:
    """One parameter stands for a name and for its alternative, as `basis` for `basis_elements`."""
    merged = {f"{each['name']}_elements" for each in operation["options"]}
    return [each for each in operation["options"] if each["name"] not in merged]


def option_parameter(option: Declared, operation: Declared) -> Parameter:
    name, default = option["name"], option["default"]
    annotation = "FieldName" if name == "field" else OPTION_TYPES[option["kind"]]
    if option["choices"]:
        annotation = f"Literal{option['choices']}"
    if any(each["name"] == f"{name}_elements" for each in operation["options"]):
        annotation += " | bytes"
    if option["kind"] == "switch":
        default = False
    if default is None and not option["required"]:
        annotation += " | None"
    written = "" if option["required"] else repr(default)
    return Parameter(identifier(name), annotation, written, option["about"])


def constructor(operation: Declared) -> Signature:
    """Only the expression, and a size that is required, may be given by position."""
    signature = Signature([Parameter("context", "Context")], [])
    for option in options(operation):
        by_position = option["required"] and option["name"] in ("expr", "size")
        part = signature.positional if by_position else signature.keywords
        part.append(option_parameter(option, operation))
    return signature


def operand_type(operand: Declared) -> str:
    return "Array" if is_device_array(operand) else HOST_TYPES.get(operand["holds"], "bytes")


def argument(operand: Declared, operation: Declared) -> str:
    """The name of an operand's parameter, or None where the caller has nothing to give."""
    if operand["role"] == "output":
        if not is_device_array(operand):
            return "None"
        return "out" if len(outputs(operation)) == 1 else identifier(operand["name"])
    if operand["holds"] == "number" and not operand["given"]:
        return "None"
    return ("*" if operand["each_variable"] else "") + identifier(operand["name"])


def call(operation: Declared) -> Signature:
    """Inputs that are always there go by position, and all else by keyword."""
    signature = Signature([], [])
    if not any(is_device_array(each) and not may_be_absent(each) for each in inputs(operation)):
        about = "an array of the kind to return; the default is a bytearray"
        signature.keywords.append(Parameter("like", "Array | None", "None", about))
    for operand in inputs(operation) + outputs(operation):
        name, annotation = argument(operand, operation), operand_type(operand)
        if name == "None":
            continue
        if may_be_absent(operand) or (operand["role"] == "output" and not operand["given"]):
            parameter = Parameter(name, f"{annotation} | None", "None", operand["about"])
        else:
            parameter = Parameter(name, annotation, "", operand["about"])
        by_keyword = parameter.default or operand["role"] == "output"
        (signature.keywords if by_keyword else signature.positional).append(parameter)
    if operation["operands"][-1]["each_variable"]:
        signature.keywords.append(Parameter("**named", "Array", "", "the same, by their names"))
    return signature


def result_type(operation: Declared) -> str:
    types = [
        operand_type(each).replace("Sequence", "list") + " | None" * may_be_absent(each)
        for each in outputs(operation)
    ]
    return f"tuple[{', '.join(types)}]" if len(types) > 1 else "".join(types) or "None"


def operand_record(operand: Declared) -> str:
    facts = {
        "on_host": operand["on_host"],
        "optional": may_be_absent(operand),
        "each_variable": operand["each_variable"],
    }
    if operand["role"] == "output":
        facts["mirrors"] = operand["per_size"] == 1
        in_rows = operand["count"] != 1 and operand["width"] != 1
        facts["width"] = in_rows and (operand["width_from"] or operand["width"])
    words = [repr(operand[key]) for key in ("name", "role", "holds")]
    words += (f"{name}={value!r}" for name, value in facts.items() if value)
    return f"Operand({', '.join(words)}),"


def launch(operation: Declared) -> str:
    signature = call(operation)
    arguments = [argument(each, operation) for each in operation["operands"]]
    extras = (each.name.lstrip("*") for each in signature.keywords)
    arguments += (f"{name}={name}" for name in extras if name in ("like", "named"))
    return f"""
    def __call__({signature}) -> {result_type(operation)}:
{signature.docstring()}
        return cast({result_type(operation)}, self._run({", ".join(arguments)}))

    _OPERANDS = ({"".join(map(operand_record, operation["operands"]))})
    {"_STREAMS = True" * bool(operation["streams"])}
"""


def plan_class(operation: Declared) -> str:
    signature = constructor(operation)
    given = (f"{each.name}={each.name}" for each in signature.positional[1:] + signature.keywords)
    summary = textwrap.fill(sentence(operation["summary"]), 88, subsequent_indent="    ")
    return f'''
class {type_name(operation)}({BASES.get(operation["name"], "Operation")}):
    """{summary}"""

    def __init__({signature}) -> None:
{signature.docstring()}
        super().__init__(context, "{operation["name"]}", {", ".join(given)})
{launch(operation) if operation["access"] == "public" else ""}'''


def files(described: Declared) -> dict[str, str]:
    members = sorted(described["plan_options"], key=lambda member: member["offset"])
    head = HEAD.format(
        modules=", ".join(sorted({"_native"} | {base.split(".")[0] for base in BASES.values()})),
        names=sorted(map(type_name, described["operations"])),
        members={each["name"]: each["kind"] for each in members},
    )
    source = head + "".join(map(plan_class, described["operations"]))
    formatter = [sys.executable, "-m", "ruff", "format", "--no-cache", "--stdin-filename", PATH]
    return {PATH: subprocess.check_output(formatter, input=source, text=True)}
