"""`gftune-flock verify`, and the command line that all the commands share."""

import pytest

STATEMENT = ["--circuit", "blake3", "--log-bits", "22"]


def test_flocks_proof_holds_and_nothing_is_written(flock, flocks_proof, tmp_path):
    assert flock(0, "verify", *STATEMENT, flocks_proof).stdout == b"The proof holds.\n"
    spelled = ["--layout=row", "--profile", "fast", "--domain=flock-bench-v0", "--seed", "2^3"]
    flock(0, "verify", "-", *STATEMENT, *spelled, stdin=flocks_proof.read_bytes())
    assert list(tmp_path.iterdir()) == []


def test_a_proof_that_does_not_hold_exits_with_1(flock, flocks_proof, tmp_path):
    proof = flocks_proof.read_bytes()
    for wrong, part in [
        (b"", b"ends early"),
        (proof[:-1], b"ends early"),
        (proof + b"\n" * 10**6, b"more bytes follow"),
        (proof.hex().encode(), b"FLOCK 04 02"),
        (proof[:20000] + bytes([proof[20000] ^ 1]) + proof[20001:], b"do not lead to the root"),
    ]:
        (tmp_path / "wrong").write_bytes(wrong)
        result = flock(1, "verify", *STATEMENT, "wrong")
        assert part in result.stderr
        assert result.stdout == b""
    assert b"domain" in flock(1, "verify", *STATEMENT, "--domain", "", flocks_proof).stderr


@pytest.mark.parametrize(
    ("path", "part"), [("none", b"No such file"), (".", b"directory"), ("/dev/zero", b"FLOCK")]
)
def test_what_is_no_proof_exits_with_1(flock, path, part):
    assert part in flock(1, "verify", *STATEMENT, path).stderr


@pytest.mark.parametrize(
    ("words", "part"),
    [
        ([], "usage:"),
        (["check"], "unknown command check"),
        (["verify", *STATEMENT], "needs the path of a proof"),
        (["verify", *STATEMENT, "a", "b"], '"b" is a word too many'),
        (["verify", "a", "--circuit", "blake3"], "needs --log-bits"),
        (["verify", "a", *STATEMENT, "--matrices", "m"], "either --circuit"),
        (["verify", "a", *STATEMENT, "--device", "host"], "verify has no flag --device"),
        (["verify", "a", *STATEMENT, "--layout"], "--layout needs a value"),
        (["verify", "a", *STATEMENT, "--log-bits=23"], "given twice"),
        (["verify", "a", *STATEMENT, "--seed=-1"], "whole number"),
        (["verify", "a", *STATEMENT, "--seed=2^64"], "whole number"),
        (["verify", "a", *STATEMENT, f"--seed={2**64}"], "whole number"),
        (["verify", "a", "--circuit", "md5", "--log-bits", "22"], "keccak3"),
    ],
)
def test_bad_usage_exits_with_2(flock, words, part):
    assert part in flock(2, *words).stderr.decode()


def test_the_help_lists_a_commands_own_flags(flock):
    text = flock(0, "verify", "--help").stdout
    assert b"--log-bits M" in text
    assert b"--device" not in text
