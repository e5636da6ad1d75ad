# make          mcc and its run-time libraries, in build/, which is laid out like an installed tree
# make demo     compile a filter to a Helium loop, show the loop and run it
# make test     run the tests; TESTS=tests/ir runs a part
# make fuzz     fuzz the readers of input; `make test-sanitized` tests under ASan and UBSan
# make csmith   compare mcc with others on random programs, as `make random-loops` does on loops
# make self-host  compare the output of mcc as built by itself, by GCC and by clang
# make mutants  plant bugs in a copy of mcc, and see that a test catches each
# make bench    race mcc against clang and GCC; `make growth` checks that compile time is linear
# make install  copy mcc to $(DESTDIR)$(PREFIX); `make dist` and `make deb` pack it instead
# make lint     check layout, static analysis and the include rules; `make format` mends layout
#
# Only the demo, the tests of all kinds and the benchmarks install packages.
# CC, CFLAGS, BUILD and WERROR=1 may be set.

BUILD ?= build
MCC := $(BUILD)/bin/mcc
CORE := $(BUILD)/obj/libmcc.a

# How many jobs demo, test, bench and lint use, unless make itself was given -j.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
IN_PARALLEL = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

.PHONY: all clean demo bench growth
.DELETE_ON_ERROR:
.SUFFIXES:

all: compiler runtime extras compile_commands.json

include mk/compiler.mk mk/runtime.mk mk/install.mk mk/test.mk mk/fuzz.mk mk/campaigns.mk \
    mk/self-host.mk mk/lint.mk

demo:
	@scripts/install-packages demo
	@$(MAKE) $(IN_PARALLEL) all
	@scripts/demo $(MCC)

BENCHMARKS ?= bench/loops
CHART ?= $(BUILD)/bench.svg
bench:
	@scripts/install-packages bench
	@$(MAKE) $(IN_PARALLEL) all
	bench/race --mcc $(MCC) --chart $(CHART) $(RACE_FLAGS) $(BENCHMARKS)

growth:
	@scripts/install-packages growth
	@$(MAKE) $(IN_PARALLEL) compiler
	bench/growth --mcc $(MCC) --instructions --rounds 1 $(SHAPES)

clean:
	rm -rf $(BUILD) compile_commands.json
