"""The command on data as people write it, with NumPy's files and Python's integers as oracles."""

import io
import json
import os
import subprocess
import sys

import numpy as np
import pytest


@pytest.fixture(scope="module")
def gftune(build, tmp_path_factory):
    """Runs a line of bash in which $G is the command, with `data` on standard input."""
    folder = tmp_path_factory.mktemp("inputs")
    variables = os.environ | {"G": str(build / "gftune"), "GFTUNE_DB": str(folder / "gftune.db")}
    return lambda line, data=b"": subprocess.run(
        ["bash", "-c", line],
        input=data,
        cwd=folder,
        env=variables,
        capture_output=True,
        timeout=300,
    )


@pytest.fixture(scope="module")
def copy(gftune, device):
    return lambda field, form, data: gftune(
        f"$G run map --expr a --device {device} --field {field} --format {form} -", data
    )


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def test_decimal_is_read_and_written_at_any_width(copy):
    values = [0, 1, 10**16 - 1, 10**16, 10**32 + 5, 2**64, 2**163 - 1]
    expected = "".join(f"{value}\n" for value in values).encode()
    for spell in (str, hex, bin):
        assert copy("nist163", "dec", str(list(map(spell, values))).encode()).stdout == expected
    assert b"at or above the degree" in copy("nist163", "dec", b"%d" % 2**163).stderr


@pytest.mark.parametrize(
    ("field", "array"),
    [
        ("gf16", np.array([258, 3], np.uint16)),
        ("gf16", np.zeros(0, np.uint16)),
        ("nist163", np.arange(3000, dtype=np.uint64).reshape(-1, 3)),
    ],
)
def test_arrays_come_back_as_numpy_writes_them(copy, field, array):
    assert np.load(io.BytesIO(copy(field, "npy", saved(array)).stdout)).tolist() == array.tolist()


@pytest.mark.parametrize(
    ("field", "form", "data", "cause"),
    [
        ("gf16", "raw", saved(np.ones(2, np.uint16)), "use --format npy"),
        ("gf16", "npy", b"1234", "does not start with a .npy header"),
        ("gf16", "npy", saved(np.ones(2, np.float16)), "not an integer"),
        ("gf16", "npy", saved(np.ones(2, ">u2")), "big-endian"),
        ("gf16", "npy", saved(np.ones(2, np.int64)), "wider"),
        ("nist163", "npy", saved(np.ones(3, np.uint64)), "narrower"),
        ("gf16", "npy", saved(np.ones((2, 3), np.uint16).T), "Fortran order"),
        ("gf16", "npy", saved(np.ones(2, np.uint16))[:-2], "shorter than its .npy header"),
        ("gf16", "npy", saved(np.ones(2, np.uint16)) * 2, "longer than its .npy header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_arrays_that_would_be_misread_are_refused(copy, field, form, data, cause):
    result = copy(field, form, data)
    assert result.returncode == 2
    assert cause in result.stderr.decode()


@pytest.mark.parametrize(
    ("field", "form", "data", "output", "note"),
    [
        ("gf16", "int", b"10\n200\n", b"0010\n0200\n", "looks decimal"),
        ("gf16", "int", b"0b10\n0b01\n", b"0b10\n0b01\n", "looks like binary"),
        ("gf16", "dec", b"0,7\n", b"0\n7\n", "several numbers on a line"),
        ("gf16", "hex", b"1 2 3 4", b"1234\n", "odd number of digits"),
        ("gf16", "hex", b"0x0102", b"0102\n", "lowest first"),
        ("gf16", "raw", b"57\n83\n", b"57\n83\n", "looks like text"),
        ("GF16", "int", b"f", b"000f\n", "not as the field of 16 elements"),
        ("gf16", "int", b"0x10\n0200\n", b"0010\n0200\n", None),
        ("gf16", "hex", b"0000 1122\n0010 3344\n", b"0000\n1122\n0010\n3344\n", None),
    ],
)
def test_what_is_easily_mistaken_is_read_with_a_note(copy, field, form, data, output, note):
    result = copy(field, form, data)
    assert (result.returncode, result.stdout) == (0, output)
    assert note in result.stderr.decode() if note else b"standard input" not in result.stderr


@pytest.mark.parametrize(
    "line",
    [
        "$G run mul - /dev/stdin",
        "$G run mul /dev/fd/0 /proc/self/fd/0",
        "$G run ntt --basis /dev/stdin -",
        "mkfifo one; ln one two; $G run mul one two",
    ],
)
def test_two_names_of_one_stream_are_refused(gftune, line):
    result = gftune(line, b"\1" + bytes(15))
    assert (result.returncode, result.stdout) == (2, b"")
    assert b"is the same stream" in result.stderr


def test_fields_lists_names_that_it_understands(gftune):
    listed = json.loads(gftune("$G fields --json").stdout)
    names = " ".join(field["name"] for field in listed)
    understood = json.loads(gftune(f"$G fields --json {names} B-233").stdout)
    assert [each["modulus"] for each in understood] == [
        *(each["modulus"] for each in listed),
        "x^233+x^74+1",
    ]
    assert max(map(len, gftune("$G fields").stdout.splitlines())) <= 100


@pytest.mark.parametrize("table", ["cases.tsv", "keep.tsv"])
def test_the_collected_cases_hold(run, root, build, table):
    folder = root.parent / "shared/inputs"
    if not folder.is_dir():
        pytest.skip(f"the cases are missing: {folder}")
    programs = {"GFTUNE_BIN": str(build / "gftune"), "GFTUNE_PYTHON": sys.executable}
    package = str(root / "runtime/python")
    report = run(
        sys.executable, folder / "check.py", folder / table, PYTHONPATH=package, **programs
    )
    assert report.startswith("0 of ")


@pytest.mark.parametrize("data", [b"57\n83\n", saved(np.arange(4))])
@pytest.mark.parametrize(
    "operation",
    [
        f"gcm --key {'00' * 16} --iv {'00' * 12} --aad any",
        f"gcm-siv --key {'00' * 16} --iv {'00' * 12}",
        "erasure --code rs --shards 1+1",
    ],
)
def test_any_file_is_protected_without_a_note(gftune, device, operation, data):
    result = gftune(f"cat >any; $G run {operation} --device {device} any", data)
    assert result.returncode == 0
    assert b"is read as" not in result.stderr
