#!/bin/sh
# Counts tests across cmocka, busted, pytest and cargo, from the logs in the folder $TEST_LOGS.
# Usage: tally.sh run NAME COMMAND...   runs a test program, and keeps its log
#        tally.sh sum [STATUS]          names what failed, and ends with the counts. STATUS is that
#                                       of whatever built and ran the programs.
# With $NEED_VECTORS set, a test that skips for lack of vectors counts as failed.
set -eu

if [ "$1" = run ]; then
  name=$2
  shift 2
  mkdir -p "$TEST_LOGS"
  log=$TEST_LOGS/$(echo "$name" | tr / -).log
  { echo "# $name" && "$@" 2>&1 && echo "# passed" || echo "# FAILED"; } | tee "$log"
  tail -n 1 "$log" | grep -q "# passed$"
  exit
fi

mkdir -p "$TEST_LOGS"
find "$TEST_LOGS" -name "*.log" -exec cat {} + |
  awk -v status="${2:-0}" -v need="${NEED_VECTORS:-}" '
  # The number before a word of this line.
  function count(word) {
    return match($0, "[0-9]+ " word) ? substr($0, RSTART, RLENGTH) + 0 : 0
  }
  name == "" { name = substr($0, 3); failed_before = failed; next }
  /^\[  PASSED  \]/ { passed += count("test\\(s\\)") }
  /^\[  FAILED  \]/ { failed += count("test\\(s\\)") }
  /^\[  SKIPPED \]/ { skipped += count("test\\(s\\)") }
  /^ok [0-9]+ - # SKIP/ { skipped++; next }
  /^ok [0-9]+ - / { passed++ }
  /^not ok [0-9]+ - / { failed++ }
  /^=+ .* in [0-9.]+s/ {
    passed += count("passed")
    failed += count("failed") + count("error")
    skipped += count("skipped")
  }
  /^test result: / {
    passed += count("passed")
    failed += count("failed")
    skipped += count("ignored")
  }
  need != "" && /^SKIPPED.*: .*vectors/ {
    tests = match($0, /^SKIPPED \[[0-9]+/) ? substr($0, 10, RLENGTH - 9) : 1
    failed += tests
    skipped -= tests
    print "FAILED: " name ": " $0
  }
  /# FAILED$/ { print "FAILED: " name; failed += failed == failed_before }
  /# (passed|FAILED)$/ { name = "" }
  END {
    if (failed == 0 && (status != 0 || passed + skipped == 0)) {
      print "FAILED: some tests were not built, or none ran"
      failed = 1
    }
    printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
    exit failed > 0
  }'
