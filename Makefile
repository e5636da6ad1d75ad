BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
HOST_FLAGS = -std=c17 $(WARNINGS) $(if $(WERROR),-Werror) -I. -I$(BUILD)/gen $(CPPFLAGS) $(CFLAGS)

SOURCES := $(sort $(shell find cc backend -name '*.c' 2>/dev/null))
OBJECTS := $(SOURCES:%.c=$(BUILD)/obj/%.o)
MAIN := $(BUILD)/obj/cc/driver/main.o
CORE := $(BUILD)/obj/libmcc.a
MCC := $(BUILD)/bin/mcc

.PHONY: all compiler core clean
all: compiler
compiler: $(MCC)
core: $(CORE)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(HOST_FLAGS) -MMD -MP -c $< -o $@

$(CORE): $(filter-out $(MAIN),$(OBJECTS))
	@rm -f $@
	@$(AR) qcs $@ $^

$(MCC): $(MAIN) $(CORE)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d)
