"""No address, branch or choice of lane in the hashes' PTX depends on the key or the data."""

import re
import subprocess

import pytest

REGISTER = re.compile(r"%\w+")
INSTRUCTION = re.compile(r"^\s*(@!?%\w+\s+)?([a-z][\w.:]*)\s+([^;]*);", re.MULTILINE)

# The loads of blocks, the bit reversal that the key and every block go through, and products. What
# passes into or out of a subroutine counts too.
SECRET = re.compile(r"ld\.global\.(cs|b8)|brev|clmad|ld\.param.*\[(retval|_Z)")


def leaks(function):
    """The instructions that a secret steers. A register that ever holds a secret always counts."""
    flows, steered, secrets = [], [], set()
    for guard, name, operands in INSTRUCTION.findall(function):
        first, *rest = re.findall(r"\{[^}]*\}|[^,\s][^,]*", operands)
        steering = " ".join(re.findall(r"\[[^]]*\]", operands))
        steering += rest[1] if name.startswith("shfl") else guard
        steered.append((f"{name} {operands}", set(REGISTER.findall(steering))))
        results = set() if first.startswith("[") else set(REGISTER.findall(first))
        flows.append((results, set(REGISTER.findall(" ".join(rest)))))
        if SECRET.match(f"{name} {operands}"):
            secrets |= results
    known = 0
    while known < len(secrets):
        known = len(secrets)
        for results, sources in flows:
            if sources & secrets:
                secrets |= results
    return [text for text, registers in steered if registers & secrets]


@pytest.fixture(scope="module")
def leaks_of(build, tmp_path_factory):
    database = tmp_path_factory.mktemp("secrets") / "gftune.db"

    def leaks_of(*words):
        command = [build / "gftune", "emit", *words, "--ptx", "--db", database]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode != 0 and "NVRTC" in result.stderr:
            pytest.skip(result.stderr)
        assert "brev" in result.stdout or "clmad" in result.stdout, result.stderr
        functions = re.split(r"\.entry|\.func", result.stdout)[1:]
        return [leak for function in functions for leak in leaks(function)]

    return leaks_of


@pytest.mark.parametrize(
    ("operation", "arch"), [("ghash", "sm_120"), ("polyval", "sm_90"), ("ghash", "sm_75")]
)
def test_no_secret_steers_a_hash(leaks_of, operation, arch):
    assert leaks_of(operation, "--arch", arch) == []


def test_tables_would_be_noticed(leaks_of):
    variant = "clmul=clmad,block=128,items=1,convert=limbs"
    found = leaks_of("mul", "--field", "tower64", "--arch", "sm_90", "--variant", variant)
    assert any(leak.startswith("shfl") for leak in found)


def test_an_address_and_a_branch_would_be_noticed():
    ptx = """
        brev.b32 %r1, %r0;
        add.s32 %r2, %r1, 16;
        ld.shared.v2.b32 {%r3, %r4}, [%r2+8];
        setp.eq.s32 %p1, %r4, 0;
        @%p1 bra DONE;
    """
    assert [leak.split()[0] for leak in leaks(ptx)] == ["ld.shared.v2.b32", "bra"]
