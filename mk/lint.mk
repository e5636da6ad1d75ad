# The linters. Most tests are odd inputs on purpose, so only those that are programs are checked.

CLANG_FORMAT ?= clang-format-14
CLANG_TIDY ?= clang-tidy-14

files_in = $(sort $(shell find $(wildcard $(1)) -name Inputs -prune -o -name '$(2)' -print))
# Only the first line counts, since a test may hold a script as one of its parts.
scripts_for = $(sort $(shell grep -rnIE '^.!.*[/ ]($(1))$$' $(wildcard .ci bench scripts tests tools) | \
    sed -n 's/:1:.*//p'))

FORMATTED = $(call files_in,backend bench board cc examples lib tools tests/cases tests/fuzz tests/qemu tests/unit,*.[ch])
TARGET_SOURCES = $(call files_in,bench board examples lib/runtime tests/cases tests/qemu,*.c)
SHELL_SCRIPTS = $(call scripts_for,sh|bash)
PYTHON_FILES = $(call scripts_for,python3) $(call files_in,bench scripts tests tools,*.py)
TYPED_FILES = $(filter-out bench/% tests/%,$(PYTHON_FILES))

# clang's stdatomic.h defers to newlib's, which needs stdint.h before it.
TIDY_TARGET_FLAGS = --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard -fshort-enums -w \
    -I. -Ibench/harness -isystem /usr/include/stb -include stdint.h \
    -idirafter "$$($(MCC) -print-sysroot)/include"

LINTERS := lint-format lint-includes lint-shell lint-python lint-tidy
.PHONY: lint format $(LINTERS)
lint:
	@$(MAKE) $(IN_PARALLEL) --keep-going $(LINTERS)

format:
	@$(CLANG_FORMAT) -i $(FORMATTED)

# Here and below, a stamp stands for clean files, so that only what has changed is checked again.
lint-format: $(FORMATTED:%=$(BUILD)/lint/format/%.ok)

$(BUILD)/lint/format/%.ok: % .clang-format
	@$(CLANG_FORMAT) --dry-run --Werror $<
	@mkdir -p $(@D) && touch $@

lint-includes:
	@scripts/check-includes

lint-shell:
	@shellcheck $(SHELL_SCRIPTS)

lint-python:
	@flake8 $(PYTHON_FILES)
	@$(if $(TYPED_FILES),mypy --strict --scripts-are-modules --cache-dir=$(BUILD)/mypy $(TYPED_FILES))

TIDY_STAMPS := $(HOST_SOURCES:%=$(BUILD)/lint/host/%.ok) $(TARGET_SOURCES:%=$(BUILD)/lint/target/%.ok)
lint-tidy: $(TIDY_STAMPS)

# $(call tidy,FLAGS) is silent about a clean file.
define tidy
@mkdir -p $(@D) && rm -f $@
@$(CLANG_TIDY) --quiet $< -- $(1) >$@.log 2>&1 || { cat $@.log; exit 1; }
@mv $@.log $@
endef

$(BUILD)/lint/host/%.ok: % .clang-tidy | $(GENERATED)
	@mkdir -p $(@D) && $(CC) $(LANGUAGE_FLAGS) -MM -MP -MT $@ -MF $@.d $<
	$(call tidy,$(LANGUAGE_FLAGS))

TARGET_HEADERS := $(call files_in,bench board examples lib/runtime tests/qemu,*.h)
$(BUILD)/lint/target/%.ok: % .clang-tidy bench/.clang-tidy $(TARGET_HEADERS) | $(MCC)
	$(call tidy,$(TIDY_TARGET_FLAGS))

-include $(wildcard $(HOST_SOURCES:%=$(BUILD)/lint/host/%.ok.d))
