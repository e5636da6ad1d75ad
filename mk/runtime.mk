# What runs on the target: for each multilib, libgcc.a, the start files and the bundled board.

# Building with arm-none-eabi-gcc instead tells a fault in the run time from one in mcc.
TARGET_CC ?= '$(abspath $(MCC))'
TARGET_AR ?= arm-none-eabi-ar
TARGET_CFLAGS = -O2 -ffunction-sections -fdata-sections -fno-tree-vectorize -I'$(CURDIR)' \
    -Wall -Wextra $(if $(WERROR),-Werror)

# Each is built for the least hardware that selects it.
MULTILIBS := v8-m.main+dp/hard v8-m.main+dp/softfp v8-m.main+fp/hard v8-m.main+fp/softfp \
    v8.1-m.main+mve/hard v8-m.main/nofp
flags.v8-m.main+dp/hard := -march=armv8.1-m.main+fp.dp -mfloat-abi=hard
flags.v8-m.main+dp/softfp := -march=armv8.1-m.main+fp.dp -mfloat-abi=softfp
flags.v8-m.main+fp/hard := -march=armv8.1-m.main+fp -mfloat-abi=hard
flags.v8-m.main+fp/softfp := -march=armv8.1-m.main+fp -mfloat-abi=softfp
flags.v8.1-m.main+mve/hard := -march=armv8.1-m.main+mve -mfloat-abi=hard
flags.v8-m.main/nofp := -march=armv8.1-m.main -mfloat-abi=soft

RUNTIME_SOURCES := $(sort $(wildcard lib/runtime/*.c lib/runtime/*.s))
BOARD_SOURCES := $(sort $(wildcard board/*.c board/*.s))
LIBRARIES := $(foreach name,libgcc.a libmccboard.a,$(MULTILIBS:%=$(BUILD)/lib/mcc/thumb/%/$(name)))
START_NAMES := $(basename $(notdir $(wildcard lib/start/*.s)))
START_FILES := $(foreach name,$(START_NAMES),$(MULTILIBS:%=$(BUILD)/lib/mcc/thumb/%/$(name).o))
SCRIPTS := $(patsubst linker/%,$(BUILD)/lib/mcc/%,$(wildcard linker/*.ld))

.PHONY: runtime target-tools
runtime: $(LIBRARIES) $(START_FILES) $(SCRIPTS)

target-tools:
	@scripts/install-packages --check build

# $(call build_archive,SOURCES,FLAGS): one run of the compiler makes all of an archive's members.
define build_archive
@echo "AR $@"
@rm -rf $@ $@.objects && mkdir -p $@.objects
@cd $@.objects && $(TARGET_CC) $(flags.$*) $(TARGET_CFLAGS) $(2) -c $(1:%='$(CURDIR)/%')
@$(TARGET_AR) qcsD $@ $(patsubst %,$@.objects/%.o,$(basename $(notdir $(1))))
@rm -r $@.objects
endef

$(BUILD)/lib/mcc/thumb/%/libgcc.a: $(RUNTIME_SOURCES) $(wildcard lib/runtime/*.h) $(MCC) \
        $(HEADERS) | target-tools
	$(call build_archive,$(RUNTIME_SOURCES),-ffreestanding -ffp-contract=off)

$(BUILD)/lib/mcc/thumb/%/libmccboard.a: $(BOARD_SOURCES) $(wildcard board/*.h) $(MCC) \
        $(HEADERS) | target-tools
	$(call build_archive,$(BOARD_SOURCES),-mgeneral-regs-only)

$(addprefix $(BUILD)/lib/mcc/thumb/%/,$(START_NAMES:=.o)): $(START_NAMES:%=lib/start/%.s) \
        | $(MCC) target-tools
	@mkdir -p $(@D)
	@cd $(@D) && $(TARGET_CC) $(flags.$*) -c $(^:%='$(CURDIR)/%')

$(BUILD)/lib/mcc/%.ld: linker/%.ld
	@mkdir -p $(@D)
	@cp $< $@
