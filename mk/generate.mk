# The bindings and the API pages' tables, which come from the operations' declarations.

GENERATE = $(VENV)/bin/python -B runtime/bindings/generate.py $(BUILD)/gftune

.PHONY: generate lint-generated

generate: $(BUILD)/gftune $(VENV)/installed
	@$(GENERATE)

lint-generated: $(BUILD)/gftune $(VENV)/installed
	@$(GENERATE) --check
