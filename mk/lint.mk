# `make lint` checks every file, and `make lint FILES='a.c b.lua'` only those. Each of LINT_PARTS is
# a target too. `make format` formats C, Python and Rust.

LINT_PACKAGES := clang-format clang-tidy lua-check shellcheck libcmocka-dev
LUA_CHECKER := lua-language-server=3.17.1
LUA_CHECKER_FOLDER := $(abspath $(BUILD)/lua-checker)
# The wrapper in its bin/ fails where the path has spaces.
WITH_LUA_CHECKER := PATH="$(LUA_CHECKER_FOLDER)/libexec/lua-language-server/bin:$$PATH"

FILES = $(SOURCE_FILES)
C_FILES = $(filter %.c %.h %.cu,$(FILES))
LUA_FILES = $(filter %.lua,$(FILES))
PYTHON_FILES = $(filter %.py,$(FILES))
RUST_FILES = $(filter %.rs,$(FILES))
SHELL_FILES = $(filter %.sh .ci/run,$(FILES))

LINT_PARTS := lint-format lint-generated lint-lua lint-lua-types lint-python lint-rust \
  lint-shell lint-tidy

.PHONY: lint format lua-checker $(LINT_PARTS)

lint:
	@mk/packages.sh $(BUILD_PACKAGES) $(LINT_PACKAGES) $(PYTHON_PACKAGES)
	@$(MAKE) $(PARALLEL) --silent --keep-going $(LINT_PARTS)
	@echo "Lint passed."

lint-format:
	@$(if $(C_FILES),clang-format --dry-run --Werror $(C_FILES))

# A file is checked again only once it, a header or the rules have changed.
lint-tidy: $(patsubst %,$(BUILD)/lint/%.passed,$(filter %.c,$(FILES)))

$(BUILD)/lint/%.passed: % .clang-tidy tests/.clang-tidy
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE_FLAGS) -MM -MP -MT $@ -MF $(@:.passed=.d) $<
	@clang-tidy --quiet $< -- $(LANGUAGE_FLAGS) -fno-caret-diagnostics \
	  -Xclang -analyzer-config -Xclang max-nodes=30000
	@touch $@

-include $(shell find $(BUILD)/lint -name '*.d' 2>/dev/null)

lint-lua:
	@$(if $(LUA_FILES),luacheck --quiet --no-color $(LUA_FILES))

# Types cross files, so the checker always reads the whole project.
lint-lua-types: $(if $(LUA_FILES),lua-checker)
ifneq ($(LUA_FILES),)
	@$(WITH_LUA_CHECKER) lua-language-server --check . --checklevel Warning --check_format pretty \
	  --logpath "$(abspath $(BUILD))/lint/lua" --metapath "$(abspath $(BUILD))/lint/lua-meta"
endif

lint-python: $(if $(PYTHON_FILES),$(VENV)/installed)
ifneq ($(PYTHON_FILES),)
	@$(VENV)/bin/ruff format --no-cache --check $(PYTHON_FILES)
	@$(VENV)/bin/ruff check --no-cache $(PYTHON_FILES)
	@$(VENV)/bin/mypy --cache-dir $(BUILD)/lint/mypy
endif

lint-shell:
	@$(if $(SHELL_FILES),shellcheck $(SHELL_FILES))

format: $(if $(PYTHON_FILES),$(VENV)/installed)
	@$(if $(C_FILES),clang-format -i $(C_FILES))
	@$(if $(PYTHON_FILES),$(VENV)/bin/ruff format --no-cache $(PYTHON_FILES))

# Installs a package into a folder, for tools that Debian lacks.
from_conda_forge = installer=$$(command -v micromamba || command -v mamba || command -v conda) || { \
    echo "Put $1 on PATH, or install micromamba for make to get it." >&2; exit 1; }; \
  "$$installer" create --yes --quiet --prefix "$2" --override-channels --channel conda-forge $1

lua-checker:
	@$(WITH_LUA_CHECKER) command -v lua-language-server >/dev/null && exit 0; \
	$(call from_conda_forge,$(LUA_CHECKER),$(LUA_CHECKER_FOLDER))
