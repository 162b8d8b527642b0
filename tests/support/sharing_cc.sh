#!/bin/sh
# The C compiler that the test programs give to `host`. It compiles each kernel once, however many
# programs and commands ask for it, and keeps the code beside their logs in $TEST_LOGS.
# shellcheck disable=SC2086 # the real compiler may be several words
set -eu
compiler=${TEST_CC:-cc}
[ "$1" = --version ] && exec $compiler "$@"

for output; do :; done
words=$*
hash=$({ echo "$compiler ${words%"$output"}" && cat /dev/stdin; } | sha256sum)
kept=$TEST_LOGS/kernels/${hash%% *}
[ -f "$kept" ] && exec cp "$kept" "$output"

$compiler "$@"
mkdir -p "$TEST_LOGS/kernels"
cp "$output" "$kept.$$"
mv "$kept.$$" "$kept"
