# `make test` builds three times: with ASan and UBSan for the C tests, with TSan for those named
# *threads, and plainly for the tests of what gets installed.
#
# Each tests/**/test_NAME.c is a cmocka program, and each tests/**/NAME_spec.lua a busted file.
# `make check-runtime/test_field` or `make check-gen/ir_spec` runs one in the present build.

TEST_PACKAGES := g++ pkg-config libcmocka-dev lua-busted
TEST_NAMES := $(patsubst tests/%.c,%,$(call files,tests,test_*.c))
SPEC_NAMES := $(patsubst tests/%.lua,%,$(call files,tests,*_spec.lua))
# These spend their time in NVRTC, count the heap or repeat others: they run without sanitizers.
PLAIN_TEST_NAMES := templates/test_architectures runtime/test_growth templates/test_families
TEST_ARCHIVE := $(BUILD)/objects/tests.a

ADDRESS_BUILD := BUILD=$(BUILD)/address SANITIZE=address,undefined CFLAGS='-O1 -g1'
THREAD_BUILD := BUILD=$(BUILD)/thread SANITIZE=thread CFLAGS='-O1 -g1'

# The CUDA driver maps memory into ASan's shadow gap. Before GCC 13.3 the sanitizers can fail to
# start where the kernel randomises addresses widely.
RUN_TEST = $(if $(SANITIZE),ASAN_OPTIONS=protect_shadow_gap=0:$$ASAN_OPTIONS \
  $(shell setarch -R true 2>/dev/null && echo setarch -R)) timeout --foreground 900

# The output is long, so its last lines name what failed.
export FAILURES ?= $(abspath $(BUILD))/failures
NOTE_FAILURE = { echo "$@ in $(BUILD)" >>"$(FAILURES)"; exit 1; }

.PHONY: test test-address test-thread test-plain check-c check-threads check-python

test:
	@mk/packages.sh $(BUILD_PACKAGES) $(TEST_PACKAGES) $(PYTHON_PACKAGES)
	@echo "Building in $(BUILD)/."
	@$(MAKE) $(PARALLEL) --silent $(VENV)/installed all
	@$(MAKE) --no-print-directory --silent nvrtc
	@: >"$(FAILURES)"
	@test ! -d $(BUILD)/nvrtc || export GFTUNE_NVRTC="$(abspath $(BUILD))/nvrtc"; \
	  $(MAKE) $(PARALLEL) --silent --keep-going test-address test-thread test-plain || \
	  { sed 's/^/FAILED: /' "$(FAILURES)"; exit 1; }
	@echo "All tests passed."

test-address:
	@$(MAKE) $(ADDRESS_BUILD) check-c

# On `host`, because TSan cannot see the locks inside the CUDA driver.
test-thread:
	@GFTUNE_TEST_DEVICE=host $(MAKE) $(THREAD_BUILD) check-threads

test-plain: check-python $(addprefix check-,$(PLAIN_TEST_NAMES) $(SPEC_NAMES))

check-c: $(addprefix check-,$(filter-out $(PLAIN_TEST_NAMES),$(TEST_NAMES)))
check-threads: $(addprefix check-,$(filter %threads,$(TEST_NAMES)))

$(addprefix check-,$(TEST_NAMES)): check-%: $(BUILD)/tests/% $(BUILD)/gftune
	@echo "# $<"
	@$(RUN_TEST) $< 2>&1 || $(NOTE_FAILURE)

$(addprefix check-,$(SPEC_NAMES)): check-%: tests/%.lua
	@echo "# $<"
	@$(LUA) "$$(command -v busted)" $< || $(NOTE_FAILURE)

# The Python package, the examples and the installation. PYTEST='-k dist' narrows it.
check-python: all $(VENV)/installed
	@GFTUNE_BUILD=$(BUILD) \
	  LD_LIBRARY_PATH="$(abspath $(BUILD))$${LD_LIBRARY_PATH:+:$$LD_LIBRARY_PATH}" \
	  $(VENV)/bin/python -B -m pytest $(PYTEST) || $(NOTE_FAILURE)

# An archive, so that a test links only what it uses.
$(TEST_ARCHIVE): $(call objects,$(call files,tests/support,*.c)) $(LIBRARY_OBJECTS) \
  $(filter-out %/main.o,$(TUNER_OBJECTS))
	@rm -f $@
	@$(AR) qcsT $@ $^

$(BUILD)/tests/%: $(BUILD)/objects/tests/%.o $(TEST_ARCHIVE)
	@mkdir -p $(@D)
	$(CC) $(ALL_LDFLAGS) $^ $(LIBRARIES) -lcmocka -lcrypto -o $@
