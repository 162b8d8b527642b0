# Getting what is missing, and `make tune`. Only system packages go outside the build folder.

# The second is for drivers before 580, which cannot load clmad, and for sm_70 and sm_72.
NVRTC_13 := nvidia-cuda-nvrtc==13.4.92
NVRTC_12 := nvidia-cuda-nvrtc-cu12==12.9.86

BUILD_PACKAGES := gcc libc6-dev binutils lua5.4 liblua5.4-dev libsqlite3-dev libssl-dev
PYTHON ?= python3
VENV ?= $(BUILD)/venv

# The targets that people call work on every core, unless make was given -j itself.
PARALLEL = --no-print-directory --output-sync=target \
  $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

# Debian splits pip and venv from Python, and other Pythons bring their own.
PYTHON_PACKAGES = $(shell $(PYTHON) -c 'import ensurepip' 2>/dev/null || echo python3-venv)

.PHONY: setup tune nvrtc check-packages

setup:
	@mk/packages.sh $(BUILD_PACKAGES) $(PYTHON_PACKAGES)
	@echo "Building in $(BUILD)/."
	@$(MAKE) $(PARALLEL) --silent all
	@$(MAKE) --no-print-directory nvrtc || echo "Going on without an NVRTC that has clmad." >&2

tune: setup
	$(BUILD)/gftune tune

check-packages:
	@mk/packages.sh --check $(BUILD_PACKAGES)

DOCTOR = $(BUILD)/gftune doctor --json --db :memory: 2>/dev/null

# The command's own search decides what is missing. Programs look in a folder `nvrtc` beside them.
nvrtc: $(BUILD)/gftune
	@$(DOCTOR) | grep -q '"nvrtc_has_clmad": true' || \
	  $(MAKE) --no-print-directory --silent $(BUILD)/nvrtc/libnvrtc.so.13
	@! $(DOCTOR) | grep -q -e 'too new for a driver of CUDA 12' -e 'cannot compile for sm_7' || \
	  $(MAKE) --no-print-directory --silent $(BUILD)/nvrtc/libnvrtc.so.12

$(BUILD)/nvrtc/libnvrtc.so.%: | $(VENV)/bin/pip
	@echo "Fetching $(NVRTC_$*)."
	rm -rf $(@D).partial
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --target $(@D).partial $(NVRTC_$*)
	mkdir -p $(@D) $(BUILD)/examples
	ln -sfn ../nvrtc $(BUILD)/examples/nvrtc
	mv $(@D).partial/nvidia/*/lib/libnvrtc-builtins.so.* $(@D).partial/nvidia/*/lib/$(@F) $(@D)
	rm -rf $(@D).partial

$(VENV)/bin/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: mk/requirements.txt | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@
