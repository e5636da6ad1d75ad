# One build by clang, with AddressSanitizer, UBSan and libFuzzer's counters, serves both the tests
# under the sanitizers and the fuzz targets.

SANITIZED := $(BUILD)/sanitized
SANITIZER_CC ?= $(shell scripts/find-llvm-tool clang)
SANITIZER_CFLAGS := -O1 -gline-tables-only -fno-omit-frame-pointer \
    -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
AS_SANITIZED = BUILD='$(SANITIZED)' CC='$(SANITIZER_CC)' CFLAGS='$(SANITIZER_CFLAGS)' STATIC=

FUZZ_TARGETS := baseline image ir assembler preprocessor parser
FUZZ ?= $(FUZZ_TARGETS)
FUZZ_SECONDS ?= 1200

.PHONY: test-sanitized fuzz fuzzers
test-sanitized:
	@scripts/install-packages fuzz
	@$(MAKE) --no-print-directory $(AS_SANITIZED) test

fuzz:
	@scripts/install-packages fuzz
	@$(MAKE) $(IN_PARALLEL) $(FUZZ:%=$(SANITIZED)/fuzz/%/dictionary)
	@$(MAKE) $(IN_PARALLEL) $(AS_SANITIZED) fuzzers
	@tests/fuzz/run $(SANITIZED)/fuzz $(FUZZ_SECONDS) $(FUZZ)

# The seeds come with it. The ordinary mcc makes them sooner.
$(SANITIZED)/fuzz/%/dictionary: all
	@tests/fuzz/make-seeds $(MCC) $(@D) $*

FUZZ_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/fuzz/*.c))
.SECONDARY: $(FUZZ_OBJECTS)

fuzzers: $(FUZZ:%=$(BUILD)/fuzz/%/fuzzer)

COMPILING_FUZZERS := $(patsubst %,$(BUILD)/fuzz/%/fuzzer,ir assembler preprocessor parser)
$(COMPILING_FUZZERS): $(BUILD)/obj/tests/fuzz/compilation.o $(BUILD)/obj/tests/fuzz/mutate.o
$(COMPILING_FUZZERS): private WRAP := -Wl,--wrap=fopen

$(BUILD)/fuzz/%/fuzzer: $(BUILD)/obj/tests/fuzz/%.o $(BUILD)/obj/tests/fuzz/fuzz.o $(CORE)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $(WRAP) $(filter %.o,$^) $(CORE) -lm -o $@

-include $(FUZZ_OBJECTS:.o=.d)
