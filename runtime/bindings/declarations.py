"""What every language asks of the declarations. docs/c-api.md describes their JSON."""

from typing import Any

Declared = dict[str, Any]
"""The whole description, or an operation, an option or an operand in it."""


def type_name(operation: Declared) -> str:
    return "".join(word.capitalize() for word in operation["name"].split("-"))


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def may_be_absent(operand: Declared) -> bool:
    return bool(operand["optional"] or operand["when"] or operand["unless"])


def outputs(operation: Declared) -> list[Declared]:
    return [each for each in operation["operands"] if each["role"] == "output"]


def inputs(operation: Declared) -> list[Declared]:
    return [each for each in operation["operands"] if each["role"] != "output"]


def is_device_array(operand: Declared) -> bool:
    return not operand["on_host"] and operand["holds"] != "number"
