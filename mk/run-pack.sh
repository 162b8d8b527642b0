#!/bin/sh
# Runs the test programs that `make pack-tests` packed: all, or those whose path matches PATTERN.
# Usage: [JOBS=4] run [PATTERN]
set -eu
cd "$(dirname "$0")"
export LD_LIBRARY_PATH="$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"

# shellcheck disable=SC2016 # for the inner shell
find tests -type f -name 'test_*' -perm -u+x | sort | grep -E "${1:-.}" |
  xargs -n 1 -P "${JOBS:-4}" sh -c '
    output=$("$0" 2>&1) && verdict=passed || verdict=FAILED
    printf "%s\n# %s %s\n" "$output" "$0" $verdict
    test $verdict = passed'
echo "All tests passed."
