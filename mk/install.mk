# Installing and packing. mcc finds its files from its own path, so a tree works wherever it is put.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^.define MCC_VERSION "\(.*\)"/\1/p' cc/driver/options.h)

COMPAT := $(BUILD)/lib/mcc/compat/arm-none-eabi-gcc
MAN_PAGE := $(BUILD)/share/man/man1/mcc.1
SHARED := $(BUILD)/share/mcc/mcc-toolchain.cmake $(BUILD)/share/mcc/mcc-meson.ini

.PHONY: extras install uninstall dist deb
extras: $(COMPAT) $(MAN_PAGE) $(SHARED)

$(COMPAT): | $(MCC)
	@mkdir -p $(@D)
	@ln -sf ../../../bin/mcc $@

$(MAN_PAGE): share/mcc.1.in scripts/man-page $(MCC)
	@mkdir -p $(@D)
	@scripts/man-page '$(MCC)' $< >$@

$(BUILD)/share/mcc/%: share/%
	@mkdir -p $(@D)
	@cp $< $@

install: compiler runtime extras
	@scripts/install-tree '$(BUILD)' '$(DESTDIR)$(PREFIX)'

uninstall:
	@scripts/install-tree --remove '$(DESTDIR)$(PREFIX)'

dist: compiler runtime extras
	@scripts/package tar '$(BUILD)' $(VERSION) '$(BUILD)'

deb: compiler runtime extras
	@scripts/package deb '$(BUILD)' $(VERSION) '$(BUILD)'
