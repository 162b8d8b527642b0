# For machines with a GPU, and with the CUDA toolkit.

NVCC ?= nvcc
COMPUTE_SANITIZER ?= compute-sanitizer
PACK := $(BUILD)/pack

.PHONY: sanitize-gpu pack-tests

$(BUILD)/examples/%: examples/%.cu $(BUILD)/libgftune.a
	@mkdir -p $(@D)
	$(NVCC) -Iruntime/include $^ $(LIBRARIES) -o $@

# OPERATION=ntt narrows it. Only commit's own tests are large enough to give a block several bands.
SANITIZED := templates/test_families \
  $(if $(filter-out commit,$(OPERATION)),,runtime/ops/test_commit_tiles runtime/ops/test_commit_bulk)

sanitize-gpu: $(addprefix $(BUILD)/tests/,$(SANITIZED))
	@for tool in memcheck racecheck; do for program in $^; do \
	  GFTUNE_TEST_DEVICE=$${GFTUNE_TEST_DEVICE:-cuda:0} $(COMPUTE_SANITIZER) --tool $$tool \
	    --error-exitcode 1 $$program $(OPERATION) || exit; \
	done; done

# Stripped, with Lua and SQLite inside and beside them cmocka and the files that tests read.
pack-tests:
	@$(MAKE) $(PARALLEL) --silent BUILD=$(PACK) STATIC=1 CFLAGS=-O2 $(PACK)/gftune \
	  $(addprefix $(PACK)/tests/,$(TEST_NAMES))
	@rm -rf $(PACK)/gftune-tests
	@for name in gftune $(addprefix tests/,$(TEST_NAMES)); do \
	  install -D --strip $(PACK)/$$name $(PACK)/gftune-tests/$$name || exit; \
	done
	@install -D -t $(PACK)/gftune-tests/lib "$$($(CC) -print-file-name=libcmocka.so.0)"
	@install mk/run-pack.sh $(PACK)/gftune-tests/run
	@cp --parents -t $(PACK)/gftune-tests $(SOURCE_FILES)
	@tar --create --xz --directory $(PACK) --file $(BUILD)/gftune-tests.tar.xz gftune-tests
	@echo $(BUILD)/gftune-tests.tar.xz
