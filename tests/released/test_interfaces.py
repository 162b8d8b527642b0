"""What programs written against a release rely on. The lists beside this file only ever grow."""

import importlib
import inspect
import json
import re
import sqlite3
import sys
from pathlib import Path

import pytest

import gftune

HERE = Path(__file__).parent
TUNED = {
    "mul": {"size": 8192},
    "fold": {"size": 4096},
    "ntt": {"size": 16384},
    "merkle": {"size": 1024, "suite": "flock-sha256", "leaf_bytes": 512},
    "polyval": {"size": 65536},
}


def lines(name):
    return (HERE / name).read_text().splitlines()


def test_symbols_are_exported(run, build):
    exported = run("nm", "--dynamic", "--defined-only", build / "libgftune.so").split()
    assert set(lines("symbols.txt")) - set(exported) == set()


def test_c_declarations_and_layouts_hold(run, root):
    flags = ("-fsyntax-only", "-Werror", "-x", "c", "-I", root / "runtime/include")
    run("cc", *flags, HERE / "declarations.txt")


@pytest.mark.parametrize("line", lines("flags.txt"), ids=lambda line: line.partition(":")[0])
def test_flags_are_offered(run, build, line):
    """A flag that takes a value ends in `=`."""
    command, flags = line.split(":")
    rows = re.findall(
        r"^  (?:(-\w), )?(--[\w-]+)( \S)?", run(build / "gftune", *command.split(), "--help"), re.M
    )
    offered = {name + ("=" if value else "") for *names, value in rows for name in names}
    assert set(flags.split()) - offered == set()


@pytest.mark.parametrize("line", lines("python.txt"), ids=lambda line: line.partition(" ")[0])
def test_python_calls_still_bind(line):
    """A line is a name, and for a function its parameters: each one's name, and whether it may be
    given by position and may be left out."""
    path, _, released = line.partition(" ")
    found = gftune
    for name in path.split("."):
        found = getattr(found, name)
    if not released:
        return
    signature = inspect.signature(found)
    parameters = json.loads(released)
    positional = [name for name, by_position, _ in parameters if by_position]
    assert list(signature.parameters)[: len(positional)] == positional
    names = [name for name, _, _ in parameters]
    signature.bind(*positional, **dict.fromkeys(names[len(positional) :]))
    if not any(each.kind == each.VAR_POSITIONAL for each in signature.parameters.values()):
        signature.bind(**{name: None for name, _, optional in parameters if not optional})


@pytest.fixture(scope="module")
def released_database(tmp_path_factory):
    """A database that the first release tuned on `host`, as if on this machine's processor."""
    path = tmp_path_factory.mktemp("released") / "gftune.db"
    model = gftune.Context("host", database=":memory:").device_name
    connection = sqlite3.connect(path)
    connection.executescript((HERE / "tuned.sql").read_text())
    connection.execute("UPDATE subjects SET model = ?", (model,))
    connection.commit()
    connection.close()
    return path


@pytest.mark.parametrize("operation", TUNED)
def test_a_released_database_gives_tuned_plans(released_database, operation):
    context = gftune.Context("host", database=released_database)
    assert gftune.Plan(context, operation, **TUNED[operation]).origin == "tuned"


def test_inputs_that_were_accepted_still_are(run, root, build):
    inputs = root.parent / "shared/inputs"
    if not inputs.is_dir():
        pytest.skip(f"the vectors in {inputs} are not there")
    programs = {"GFTUNE_BIN": str(build / "gftune"), "GFTUNE_PYTHON": sys.executable}
    package = str(root / "runtime/python")
    run(sys.executable, inputs / "check.py", inputs / "keep.tsv", PYTHONPATH=package, **programs)


@pytest.mark.parametrize(
    "path", ["elementwise.Mul", "multilinear.Prover", "hashes.Ghash", "ntt.Encode", "merkle.Commit"]
)
def test_a_class_is_still_in_its_released_module(path):
    family, name = path.split(".")
    assert getattr(importlib.import_module(f"gftune.{family}"), name) is getattr(gftune, name)
