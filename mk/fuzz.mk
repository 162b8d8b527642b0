# `make fuzz` runs libFuzzer on every parser, for ten minutes each. FUZZ_SECONDS and FUZZ_TARGETS
# change that. Add what it finds to the target's seeds, which `make test` replays.

FUZZ_SECONDS ?= 600
FUZZ_PACKAGES := clang libclang-rt-dev libcmocka-dev
FUZZ_BUILD := BUILD=$(BUILD)/fuzz CC=clang SANITIZE=address,undefined \
  CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link'
FUZZ_OBJECTS := $(call objects,$(filter-out %/main.c %/test_seeds.c,$(wildcard tests/fuzz/*.c)))

.PHONY: fuzz fuzzer

fuzz: fuzzer
	@tests/fuzz/run.sh $(BUILD)/fuzz/fuzzer $(BUILD)/fuzz/runs $(FUZZ_SECONDS) $(FUZZ_TARGETS)

fuzzer:
	@mk/packages.sh $(BUILD_PACKAGES) $(FUZZ_PACKAGES)
	@$(MAKE) $(PARALLEL) --silent $(FUZZ_BUILD) $(BUILD)/fuzz/fuzzer

$(BUILD)/fuzzer: $(call objects,tests/fuzz/main.c) $(FUZZ_OBJECTS) $(BUILD)/objects/tests.a
	$(CC) $(ALL_LDFLAGS) -fsanitize=fuzzer -Wl,--wrap=luaL_newstate $^ $(LIBRARIES) -o $@

$(BUILD)/tests/fuzz/test_seeds: $(call objects,tests/fuzz/test_seeds.c) $(FUZZ_OBJECTS) \
  $(TEST_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(ALL_LDFLAGS) $^ $(LIBRARIES) -lcmocka -o $@
