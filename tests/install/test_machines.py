"""The library in other people's processes: another locale, few descriptors, a GPU that is taken."""

import os
import re
import sys

import pytest


@pytest.fixture
def python(run, root):
    package = str(root / "runtime/python")
    return lambda script, **more: run(sys.executable, "-c", script, PYTHONPATH=package, **more)


PLANS = r"""
import locale, gftune
locale.setlocale(locale.LC_ALL, "")
context = gftune.Context("host", database=":memory:")
print(gftune.Plan(context, "sumcheck", expr="i*I", size=16).variant)
print(gftune.Plan(context, "mul", field="NIST-K-163", variant="ITEMS=2").variant)
print(locale.format_string("%.1f", 0.5))
"""


def test_a_turkish_locale_changes_nothing(run, python, tmp_path):
    run("localedef", "--inputfile", "tr_TR", "--charmap", "UTF-8", tmp_path / "tr_TR.UTF-8")
    turkish = python(PLANS, LOCPATH=str(tmp_path), LC_ALL="tr_TR.UTF-8")
    assert turkish == python(PLANS, LC_ALL="C").replace("0.5", "0,5")


FEW_DESCRIPTORS = """
import os, resource, gftune
resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))
context = gftune.Context("host", database=":memory:")
"""


def test_plans_on_host_hold_no_descriptors(python):
    script = """
plans = [gftune.Square(context, field=field) for field in ["gf8", "0x11d"] * 32]
print(bytes(plan(b"\\x10")[0] for plan in plans).hex())
"""
    assert python(FEW_DESCRIPTORS + script).strip() == "1b1d" * 32


def test_running_out_of_descriptors_is_called_that(python):
    script = """
try:
    while True:
        os.dup(0)
except OSError:
    try:
        gftune.Square(context)
    except gftune.Error as error:
        print(error)
"""
    assert "ulimit -n" in python(FEW_DESCRIPTORS + script)


TAKEN_GPU = {
    "cuDeviceGetCount": "(int *count) { *count = 1; return 0; }",
    "cuDeviceGetAttribute": "(int *value, int which) { *value = which == 75 ? 9 : 0; return 0; }",
    "cuDevicePrimaryCtxRetain": "(void) { return 46; }",
}


def test_emit_needs_no_turn_on_the_gpu(run, root, build, tmp_path):
    """The driver is a mock of an sm_90 that another process holds in exclusive mode."""
    declarations = (root / "runtime/device/driver.h").read_text()
    functions = re.findall(r'X\((cu\w+),[\s\\]*"(\w*)"', declarations)
    (tmp_path / "driver.c").write_text(
        "".join(
            f"int {name}{suffix}{TAKEN_GPU.get(name, '(void) { return 0; }')}\n"
            for name, suffix in functions
        )
    )
    run("cc", "-shared", "-fPIC", tmp_path / "driver.c", "-o", tmp_path / "libcuda.so.1")
    mocked = {"LD_LIBRARY_PATH": f"{tmp_path}:{os.environ.get('LD_LIBRARY_PATH', '')}"}
    for flags in (["--arch", "sm_80"], ["--arch", "sm_90", "--device", "cuda:0"], []):
        assert "gf_mul" in run(build / "gftune", "emit", *flags, **mocked)
