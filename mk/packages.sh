#!/bin/sh
# Installs those of the named Debian packages that are missing, or says how to.
# Usage: packages.sh [--check] PACKAGE...
set -eu

may_install=true
if [ "$1" = --check ]; then
  may_install=false
  shift
fi

if ! command -v dpkg-query >/dev/null; then
  echo "This is not Debian or Ubuntu: make sure that you have the equivalents of: $*" >&2
  exit 0
fi

missing=
for package in "$@"; do
  if ! dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
    grep -qx installed; then
    missing="$missing $package"
  fi
done
[ -n "$missing" ] || exit 0

if ! $may_install || [ "$(id -u)" -ne 0 ]; then
  echo "Some packages are missing. Run this, and then try again:" >&2
  echo "  sudo apt-get update && sudo apt-get install$missing" >&2
  exit 1
fi

export DEBIAN_FRONTEND=noninteractive
apt-get -qq update || echo "apt-get update failed: trying the package lists that are here" >&2
# shellcheck disable=SC2086 # a word for each package
apt-get -qq install --no-install-recommends $missing
