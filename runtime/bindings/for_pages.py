"""The tables of operations in the API pages, each of which stands between two comments."""

import re
from collections.abc import Iterable
from pathlib import Path

import for_python
from declarations import Declared, inputs, outputs, type_name

START = "<!-- `make generate` writes this table. -->\n"
END = "<!-- The table ends. -->\n"


def with_table(path: str, header: list[str], rows: Iterable[list[str]]) -> str:
    before, rest = Path(path).read_text().split(START)
    lines = [f"| {' | '.join(cells)} |\n" for cells in (header, *rows)]
    lines.insert(1, "|---" * len(header) + "|\n")
    return f"{before}{START}\n{''.join(lines)}\n{END}{rest.split(END)[1]}"


def names(declared: Iterable[Declared]) -> str:
    return ", ".join(f"`{each['name']}`" for each in declared)


def linked_summary(operation: Declared) -> str:
    """Links to the page that names the operation and its functions most often."""
    name = operation["name"]
    mention = re.compile(f"`{name}`|gft_{name.replace('-', '_')}|run {name} ")
    pages = sorted(Path("docs/operations").glob("*.md"))
    counts = {page.name: len(mention.findall(page.read_text())) for page in pages}
    best = max(counts, key=counts.__getitem__)
    summary: str = operation["summary"].replace("|", "\\|")
    return f"[{summary}](operations/{best})" if counts[best] > 0 else summary


def c_row(operation: Declared) -> list[str]:
    options = [each for each in operation["options"] if each["name"] not in ("size", "variant")]
    operands = f"{names(outputs(operation))} from {names(inputs(operation))}"
    launched = operands if operation["access"] == "public" else "it has functions of its own"
    return [names([operation]), linked_summary(operation), names(options), launched]


def brief(signature: for_python.Signature) -> str:
    keywords = (each.name + "=" * (each.name[0] != "*") for each in signature.keywords)
    words = [each.name for each in signature.positional]
    return ", ".join(words + [each for each in keywords if each not in ("variant=", "size=")])


def python_row(operation: Declared) -> list[str]:
    plan = f"`{type_name(operation)}({brief(for_python.constructor(operation))})`"
    public = operation["access"] == "public"
    call = f"`plan({brief(for_python.call(operation))})`" if public else "see below"
    return [plan, call, linked_summary(operation)]


def files(described: Declared) -> dict[str, str]:
    tables = {
        "docs/c-api.md": (["plan", "what it gives", "options", "operands"], c_row),
        "docs/python.md": (["plan", "call", "what it gives"], python_row),
    }
    return {
        path: with_table(path, header, map(row, described["operations"]))
        for path, (header, row) in tables.items()
    }
