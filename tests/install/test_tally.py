"""The line that ends `make test` adds up what cmocka, busted and pytest print."""

import os
import subprocess

import pytest

CMOCKA = """SKIPPED: the vectors are missing: cannot read ntt.txt
[  SKIPPED ] matches_flock
[  PASSED  ] 3 test(s).
[  SKIPPED ] 1 test(s), listed below:
[  SKIPPED ] matches_flock"""
BUSTED = "ok 1 - adds\nok 2 - # SKIP waits\nok 3 - folds\n1..3"
PYTEST = """SKIPPED [2] tests/test_a.py:9: the vectors in ../shared are not there
SKIPPED [1] tests/test_vectors.py:5: there is no GPU
======= 40 passed, 3 skipped in 1.50s ======="""


@pytest.fixture
def tally(root, tmp_path):
    def tally(programs, status=0, need_vectors=""):
        variables = os.environ | {"TEST_LOGS": str(tmp_path), "NEED_VECTORS": need_vectors}

        def call(*words):
            command = [root / "mk/tally.sh", *map(str, words)]
            return subprocess.run(command, env=variables, capture_output=True, text=True)

        for index, (output, code) in enumerate(programs):
            program = ["sh", "-c", f'printf %s "$0"; exit {code}', output]
            assert call("run", f"tests/{index}", *program).returncode == code
        result = call("sum", status)
        return result.stdout.splitlines()[-1], result.returncode

    return tally


def test_skips_are_counted_and_fail_where_vectors_are_needed(tally):
    programs = [(output + "\n", 0) for output in (CMOCKA, BUSTED, PYTEST)]
    assert tally(programs) == ("45 passed, 0 failed, 5 skipped", 0)
    assert tally(programs, need_vectors="1") == ("45 passed, 3 failed, 2 skipped", 1)


def test_failures_and_crashes_are_counted(tally):
    failing = "[  PASSED  ] 1 test(s).\n[  FAILED  ] 2 test(s), listed below:\n"
    programs = [(failing, 1), ("not ok 1 - adds\n", 1), ("half a li", 1)]
    assert tally(programs, status=2) == ("1 passed, 4 failed, 0 skipped", 1)


def test_a_failed_build_is_a_failure(tally):
    assert tally([(BUSTED, 0)], status=2) == ("2 passed, 1 failed, 1 skipped", 1)
