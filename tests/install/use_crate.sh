#!/bin/sh
# Packages the crates, and runs a product from a project that depends on them by a git URL: with the
# library loaded, with it linked, and without it. `make check-rust` runs this in runtime/rust.
set -eu

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
unset CARGO_NET_OFFLINE # which would forbid even a file:// URL

mkdir -p "$outside/gftune/runtime" "$outside/user/src"
cp -R . "$outside/gftune/runtime/rust"
cd "$outside/gftune"
git init --quiet
git add .
git -c user.name=test -c user.email=test@localhost commit --quiet --message crates

export CARGO_HOME="$outside/cargo" CARGO_TARGET_DIR="$outside/target"
(cd runtime/rust && cargo package --quiet --offline --workspace)

cd "$outside/user"
cp ../gftune/runtime/rust/gftune/examples/multiply.rs src/main.rs
cat >Cargo.toml <<END
[package]
name = "user"
edition = "2021"

[dependencies]
gftune = { git = "file://$outside/gftune" }
END

export GFTUNE_DB=:memory:
libraries=$GFTUNE_LIBRARY_DIR
cargo run --quiet -- host | grep -x '\[6, 87\]'
export GFTUNE_LIBRARY_DIR="$outside/nowhere"
cargo run --quiet -- host 2>&1 | grep 'install gftune, or set GFTUNE_LIBRARY_DIR'
LIBRARY_PATH=$libraries LD_LIBRARY_PATH=$libraries \
  cargo run --quiet --features gftune/link -- host | grep -x '\[6, 87\]'
