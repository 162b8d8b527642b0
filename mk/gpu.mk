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

PACK_BUILD := BUILD=$(PACK) CFLAGS='-O2 -fvisibility=default' \
  LDFLAGS='-s -Wl,-rpath,\$$$$ORIGIN/lib' TEST_LIBRARY=$(PACK)/libgftune-tests.so

# The commands and the test programs, the libraries that they share, and the files that they read.
pack-tests:
	@$(MAKE) $(PARALLEL) --silent $(PACK_BUILD) all $(addprefix $(PACK)/tests/,$(TEST_NAMES))
	@rm -rf $(PACK)/gftune-tests
	@install -D -t $(PACK)/gftune-tests/lib $(PACK)/libgftune-tests.so \
	  $(foreach name,cmocka lua5.4 sqlite3,"$$($(CC) -print-file-name=lib$(name).so.0)")
	@cd $(PACK) && cp --parents -t gftune-tests $(addprefix tests/,$(TEST_NAMES)) \
	  $$(find . -maxdepth 1 -type f -executable -name 'gftune*')
	@install mk/run-pack.sh $(PACK)/gftune-tests/run
	@cp --parents -t $(PACK)/gftune-tests $(SOURCE_FILES)
	@tar --create --xz --directory $(PACK) --file $(BUILD)/gftune-tests.tar.xz gftune-tests
	@echo $(BUILD)/gftune-tests.tar.xz
