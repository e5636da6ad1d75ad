# mcc compiled by mcc, by GCC and by clang: all three must write the same bytes.

compiler.gcc = gcc
compiler.clang = $(shell scripts/find-llvm-tool clang)
HOST_BUILDS := $(BUILD)/self-host/gcc $(BUILD)/self-host/clang

.PHONY: self-host $(HOST_BUILDS)
self-host:
	@scripts/install-packages test
	@$(MAKE) $(IN_PARALLEL) all $(HOST_BUILDS)
	scripts/self-host --jobs $(JOBS) $(HOST_BUILDS:%=--other %) $(BUILD) $(BUILD)/self-host

$(HOST_BUILDS):
	@$(MAKE) --no-print-directory BUILD='$@' CC='$(compiler.$(@F))' CFLAGS=-O1 compiler
