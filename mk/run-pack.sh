#!/bin/sh
# Runs the test programs that `make pack-tests` packed: all, or those whose path matches PATTERN.
# They read the vectors from $GFTUNE_VECTORS, else from vectors/ or shared/vectors/ beside the pack.
# Usage: [JOBS=4] [NEED_VECTORS=1] run [PATTERN]
set -eu
pack=$(realpath "$(dirname "$0")")
vectors=$pack/../vectors
[ -d "$vectors" ] || vectors=$pack/../shared/vectors
GFTUNE_VECTORS=$(realpath -m "${GFTUNE_VECTORS:-$vectors}")
TEST_LOGS=$(mktemp -d)
trap 'rm -r "$TEST_LOGS"' EXIT
export GFTUNE_VECTORS TEST_LOGS TEST_CC="${CC:-cc}" CC=tests/support/sharing_cc.sh
export LD_LIBRARY_PATH="$pack/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
cd "$pack"

find tests -type f -name 'test_*' ! -name '*.*' | sort | grep -E "${1:-.}" |
  xargs -I {} -P "${JOBS:-4}" mk/tally.sh run {} {} >/dev/null || true
cat "$TEST_LOGS"/*.log || true
mk/tally.sh sum
