# `make test` builds three times: with ASan and UBSan for the C tests, with TSan for those named
# *threads, and plainly for the tests of what gets installed. `make test-quick` runs a few plainly.
#
# Each tests/**/test_NAME.c is a cmocka program, and each tests/**/NAME_spec.lua a busted file.
# `make check-runtime/test_field` or `make check-gen/ir_spec` runs one in the present build.

TEST_PACKAGES := g++ pkg-config libcmocka-dev lua-busted locales xz-utils
TEST_NAMES := $(patsubst tests/%.c,%,$(call files,tests,test_*.c))
SPEC_NAMES := $(patsubst tests/%.lua,%,$(call files,tests,*_spec.lua))
# These spend their time in NVRTC, count the heap or repeat others: they run without sanitizers.
PLAIN_TEST_NAMES := runtime/test_growth templates/test_architectures templates/test_defaults \
  templates/test_families
QUICK_TEST_NAMES := base/test_base db/test_store gen/comments_spec gen/ir_spec gen/space_spec \
  released/test_keys runtime/test_expr tuner/test_arguments tuner/test_digests
TEST_ARCHIVE := $(BUILD)/objects/tests.a

ADDRESS_BUILD := BUILD=$(BUILD)/address SANITIZE=address,undefined CFLAGS='-O1 -g1'
THREAD_BUILD := BUILD=$(BUILD)/thread SANITIZE=thread CFLAGS='-O1 -g1'

# The CUDA driver maps memory into ASan's shadow gap. Before GCC 13.3 the sanitizers can fail to
# start where the kernel randomises addresses widely.
RUN_TEST = env TEST_CC='$(CC)' CC=tests/support/sharing_cc.sh \
  $(if $(SANITIZE),ASAN_OPTIONS=protect_shadow_gap=0:$$ASAN_OPTIONS \
  $(shell setarch -R true 2>/dev/null && echo setarch -R)) timeout --foreground 900

export TEST_LOGS ?= $(abspath $(BUILD))/test-logs
TALLY := mk/tally.sh run

# Makes some targets, and ends with what failed and with the counts.
run_and_count = rm -rf "$(TEST_LOGS)"; $(MAKE) $(PARALLEL) --silent --keep-going $1; \
  mk/tally.sh sum $$?

.PHONY: test test-quick test-address test-thread test-plain check-c check-threads check-python

test:
	@mk/packages.sh $(BUILD_PACKAGES) $(TEST_PACKAGES) $(PYTHON_PACKAGES) $(ARM_PACKAGES) \
	  $(RUST_PACKAGES)
	@echo "Building in $(BUILD)/."
	@$(MAKE) $(PARALLEL) --silent $(VENV)/installed all
	@$(MAKE) --no-print-directory --silent nvrtc
	+@test ! -d $(BUILD)/nvrtc || export GFTUNE_NVRTC="$(abspath $(BUILD))/nvrtc"; \
	  $(call run_and_count,test-address test-thread test-plain)

test-quick:
	@mk/packages.sh $(BUILD_PACKAGES) $(TEST_PACKAGES)
	+@$(call run_and_count,$(addprefix check-,$(QUICK_TEST_NAMES)))

test-address:
	@$(MAKE) $(ADDRESS_BUILD) check-c

# On `host`, because TSan cannot see the locks inside the CUDA driver.
test-thread:
	@GFTUNE_TEST_DEVICE=host $(MAKE) $(THREAD_BUILD) check-threads

# Arm's Lua and SQLite come from apt.
test-plain: $(if $(shell command -v apt-get),check-arm)
test-plain: check-python $(addprefix check-,$(PLAIN_TEST_NAMES) $(SPEC_NAMES))

check-c: $(addprefix check-,$(filter-out $(PLAIN_TEST_NAMES),$(TEST_NAMES)))
check-threads: $(addprefix check-,$(filter %threads,$(TEST_NAMES)))

$(addprefix check-,$(TEST_NAMES)): check-%: $(BUILD)/tests/% $(BUILD)/gftune
	@$(TALLY) $< $(RUN_TEST) $<

$(addprefix check-,$(SPEC_NAMES)): check-%: tests/%.lua
	@$(TALLY) $< $(LUA) "$$(command -v busted)" $<

# The Python package, the examples and the installation. PYTEST='-k dist' narrows it.
check-python: all $(VENV)/installed
	@GFTUNE_BUILD=$(BUILD) \
	  LD_LIBRARY_PATH="$(abspath $(BUILD))$${LD_LIBRARY_PATH:+:$$LD_LIBRARY_PATH}" \
	  $(TALLY) python $(VENV)/bin/python -B -m pytest $(PYTEST)

# An archive, so that a test links only what it uses.
$(TEST_ARCHIVE): $(call objects,$(call files,tests/support,*.c)) \
  $(filter-out %/main.o,$(COMMAND_OBJECTS))
	@rm -f $@
	@$(AR) qcsT $@ $^

# For `make pack-tests`, whose programs would otherwise each hold a copy of everything.
$(BUILD)/libgftune-tests.so: $(TEST_ARCHIVE)
	@$(CC) -shared -Wl,-soname,$(@F) $(ALL_LDFLAGS) -Wl,--whole-archive $< -Wl,--no-whole-archive \
	  $(LIBRARIES) -lcmocka -lcrypto -o $@

TEST_LIBRARY := $(TEST_ARCHIVE)

$(BUILD)/tests/%: $(BUILD)/objects/tests/%.o $(TEST_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(ALL_LDFLAGS) $^ $(LIBRARIES) -lcmocka -lcrypto -o $@
