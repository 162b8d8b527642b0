# The crates in runtime/rust. Without a recent cargo that has clippy and rustfmt, make gets one.

RUST_PACKAGES := git xz-utils
RUST := rust=1.95
RUST_LEAST_MINOR := 90
RUST_FOLDER := $(abspath $(BUILD)/rust-toolchain)
# MAKEFLAGS names a job server that only a sub-make can reach, and Rust's tools would warn of that.
WITH_RUST = unset MAKEFLAGS MFLAGS && \
  export PATH="$(RUST_FOLDER)/bin:$$PATH" CARGO_TARGET_DIR="$(abspath $(BUILD))/rust" \
  CARGO_NET_OFFLINE=true GFTUNE_LIBRARY_DIR="$(abspath $(BUILD))" && cd runtime/rust

# The tests that replay published vectors are marked as ignored, and count as skipped without them.
RUST_VECTORS = $(abspath $(or $(GFTUNE_VECTORS),../shared/vectors))
RUST_IGNORED = $(if $(NEED_VECTORS)$(wildcard $(RUST_VECTORS)),--include-ignored)

.PHONY: rust-toolchain check-rust lint-rust format-rust

rust-toolchain:
	@$(WITH_RUST) && { cargo clippy --version && cargo fmt --version && \
	  test "$$(cargo --version | cut -d. -f2)" -ge $(RUST_LEAST_MINOR); } >/dev/null 2>&1 || \
	  { $(call from_conda_forge,$(RUST),$(RUST_FOLDER)); }

test-plain: check-rust
check-rust: all rust-toolchain
	@mk/packages.sh $(RUST_PACKAGES)
	@$(WITH_RUST) && GFTUNE_VECTORS="$(RUST_VECTORS)" \
	  ../../$(TALLY) rust cargo test --locked --no-fail-fast -- $(RUST_IGNORED)
	@$(WITH_RUST) && ../../$(TALLY) rust-outside ../../tests/install/use_crate.sh

lint-rust: $(if $(RUST_FILES),rust-toolchain)
ifneq ($(RUST_FILES),)
	@$(WITH_RUST) && cargo fmt --check && \
	  cargo clippy --quiet --all-targets -- --deny warnings && \
	  cargo clippy --quiet --features link -- --deny warnings && \
	  RUSTDOCFLAGS='--deny warnings' cargo doc --quiet --no-deps
endif

format: $(if $(RUST_FILES),format-rust)
format-rust: rust-toolchain
	@$(WITH_RUST) && cargo fmt
