# mcc itself, built for the host. `core` is all of it but main, which the unit tests link with.

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
LANGUAGE_FLAGS = -std=c17 -I. -I$(BUILD)/gen
HOST_FLAGS = $(LANGUAGE_FLAGS) $(WARNINGS) $(if $(WERROR),-Werror) $(CPPFLAGS) $(CFLAGS)

# Dynamic loading is a large part of the time that a small file takes, so mcc is linked statically
# wherever that works. `make STATIC=` turns it off, as valgrind's heap checks need.
STATIC ?= -static

SOURCES := $(sort $(shell find cc backend -name '*.c'))
OBJECTS := $(SOURCES:%.c=$(BUILD)/obj/%.o)
MAIN := $(BUILD)/obj/cc/driver/main.o

HEADERS := $(patsubst lib/%,$(BUILD)/lib/mcc/%,$(wildcard lib/include/*.h))

# Files under $(BUILD)/gen that the sources include.
RULE_FILES := $(sort $(shell find cc backend -name '*.rules'))
GENERATED := $(patsubst %.rules,$(BUILD)/gen/%_rules.inc,$(notdir $(RULE_FILES)))
RULEGEN := $(BUILD)/obj/rulegen

.PHONY: compiler core
compiler: $(MCC) $(HEADERS)
core: $(CORE)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(HOST_FLAGS) -MMD -MP -c $< -o $@

$(OBJECTS): | $(GENERATED)

$(RULEGEN): $(wildcard tools/rulegen/*) cc/ir/ops.def
	@mkdir -p $(@D)
	@echo "CC $@"
	@$(CC) $(LANGUAGE_FLAGS) $(WARNINGS) $(if $(WERROR),-Werror) $(filter %.c,$^) -o $@

vpath %.rules $(sort $(dir $(RULE_FILES)))
$(BUILD)/gen/%_rules.inc: %.rules $(RULEGEN)
	@mkdir -p $(@D)
	@$(RULEGEN) $* $< $@

$(CORE): $(filter-out $(MAIN),$(OBJECTS))
	@rm -f $@
	@$(AR) qcs $@ $^

$(MCC): $(MAIN) $(CORE)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $(STATIC) $^ -lm -o $@ 2>/dev/null || \
	    $(CC) $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

$(BUILD)/lib/mcc/include/%.h: lib/include/%.h
	@mkdir -p $(@D)
	@cp $< $@

HOST_SOURCES := $(SOURCES) $(wildcard tools/*.c tools/*/*.c tests/fuzz/*.c tests/unit/*.c)

compile_commands.json: $(HOST_SOURCES) mk/compiler.mk
	@scripts/compile-commands '$(CC) $(LANGUAGE_FLAGS) $(WARNINGS)' $(HOST_SOURCES) >$@

-include $(OBJECTS:.o=.d)
