# The tests. lit runs them all, the unit programs included.

TESTS ?= tests
UNIT_SOURCES := $(wildcard tests/unit/*.c)
UNIT_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(filter $(addsuffix %,$(TESTS)),$(UNIT_SOURCES)))

.PHONY: test mutants unit-programs
test:
	@scripts/install-packages test
	@$(MAKE) $(IN_PARALLEL) all unit-programs
	@BUILD='$(BUILD)' scripts/run-tests -j$(JOBS) $(TESTS)

mutants:
	@scripts/install-packages test
	@scripts/mutants --build='$(BUILD)' --jobs=$(JOBS) $(MUTANTS)

unit-programs: $(UNIT_PROGRAMS)

$(BUILD)/tests/unit/%: tests/unit/%.c $(CORE)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(HOST_FLAGS) $(LDFLAGS) -MMD -MP $< $(CORE) -lm -o $@

-include $(UNIT_SOURCES:%.c=$(BUILD)/%.d)

