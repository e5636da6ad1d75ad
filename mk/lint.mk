# The linters. Most tests are odd inputs on purpose, so only those that are programs are checked.

CLANG_FORMAT ?= clang-format-14
CLANG_TIDY ?= clang-tidy-14

files_in = $(sort $(shell find $(wildcard $(1)) -name Inputs -prune -o -name '$(2)' -print))
scripts_for = $(sort $(shell grep -rlE '^.!.*[/ ]($(1))$$' $(wildcard .ci bench scripts tests tools)))

FORMATTED = $(call files_in,backend bench board cc examples lib tools tests/cases tests/qemu tests/unit,*.[ch])
TARGET_SOURCES = $(call files_in,bench board examples lib/runtime tests/cases tests/qemu,*.c)
SHELL_SCRIPTS = $(call scripts_for,sh|bash)
PYTHON_FILES = $(call scripts_for,python3) $(call files_in,bench scripts tests tools,*.py)
TYPED_FILES = $(filter-out bench/% tests/%,$(PYTHON_FILES))

TIDY_TARGET_FLAGS = --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard -fshort-enums -I. -Ibench/harness -isystem /usr/include/stb -w \
    -idirafter "$$($(MCC) -print-sysroot)/include"

LINTERS := lint-format lint-includes lint-shell lint-python lint-tidy
.PHONY: lint format $(LINTERS)
lint:
	@$(MAKE) $(IN_PARALLEL) --keep-going $(LINTERS)

format:
	@$(CLANG_FORMAT) -i $(FORMATTED)

lint-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(FORMATTED)

lint-includes:
	@scripts/check-includes

lint-shell:
	@shellcheck $(SHELL_SCRIPTS)

lint-python:
	@flake8 $(PYTHON_FILES)
	@$(if $(TYPED_FILES),mypy --strict --scripts-are-modules --cache-dir=$(BUILD)/mypy $(TYPED_FILES))

# A stamp stands for a clean file, so that only what has changed is analysed again.
lint-tidy: $(HOST_SOURCES:%=$(BUILD)/tidy/host/%.ok) $(TARGET_SOURCES:%=$(BUILD)/tidy/target/%.ok)

TIDY_INPUTS := .clang-tidy $(call files_in,backend board cc lib tools tests/unit,*.h) $(GENERATED)

# $(call tidy,FLAGS) is silent about a clean file.
define tidy
@mkdir -p $(@D)
@$(CLANG_TIDY) --quiet $< -- $(1) >$@ 2>&1 || { cat $@; exit 1; }
endef

$(BUILD)/tidy/host/%.ok: % $(TIDY_INPUTS)
	$(call tidy,$(LANGUAGE_FLAGS))

$(BUILD)/tidy/target/%.ok: % $(TIDY_INPUTS) | $(MCC)
	$(call tidy,$(TIDY_TARGET_FLAGS))
