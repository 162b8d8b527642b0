# `make check-arm` cross-builds the command for 64-bit Arm, and checks under qemu that it gives the
# pinned digests. Emulation is slow, so it takes a sample of them; ARM_ROWS=. takes all.

ARM_ROWS ?= [ ](mul|inv|ghash) |gao-mateer|sumcheck.*top.*--eq|leaf-bytes 80
ARM := aarch64-linux-gnu
ARM_PACKAGES := gcc-$(ARM) libc6-dev-arm64-cross qemu-user
ARM_BUILD := $(BUILD)/arm
ARM_ROOT := $(ARM_BUILD)/root

# apt with package lists of its own, so that the system gains no architecture.
ARM_APT := apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
  -o APT::Sandbox::User=root -o Dir::State::Lists="$$PWD/lists" -o Dir::Cache="$$PWD" \
  -o Dir::State::Status=/dev/null

.PHONY: check-arm

$(ARM_ROOT)/unpacked:
	@rm -rf $(@D)
	@mkdir -p $(@D)/lists/partial
	@cd $(@D) && $(ARM_APT) update && $(ARM_APT) download liblua5.4-dev libsqlite3-dev && \
	  for package in *.deb; do dpkg-deb --extract "$$package" . || exit; done && \
	  rm -rf lists *.bin *.deb
	@touch $@

# The compiler that `host` starts is not emulated: it is the cross-compiler.
$(ARM_BUILD)/emulated-gftune: mk/arm.mk
	@mkdir -p $(@D)
	@printf '%s\n' '#!/bin/sh' \
	  'CC=$(ARM)-gcc exec qemu-aarch64 -L /usr/$(ARM) "$$(dirname "$$0")/gftune" "$$@"' >$@
	@chmod +x $@

check-arm: $(BUILD)/tests/tuner/test_digests $(ARM_ROOT)/unpacked $(ARM_BUILD)/emulated-gftune
	@mk/packages.sh $(ARM_PACKAGES)
	@$(MAKE) BUILD=$(ARM_BUILD) CC=$(ARM)-gcc STATIC=1 CFLAGS=-O1 \
	  CPPFLAGS='$(addprefix -isystem $(ARM_ROOT)/usr/include/,. lua5.4 $(ARM))' \
	  LDFLAGS=-L$(ARM_ROOT)/usr/lib/$(ARM) $(ARM_BUILD)/gftune
	@GFTUNE_COMMAND=$(ARM_BUILD)/emulated-gftune GFTUNE_TEST_DEVICE=host \
	  $(TALLY) arm $(RUN_TEST) $< '$(ARM_ROWS)'
