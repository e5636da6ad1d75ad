# Differential campaigns: random programs against other compilers, for as long as you like.

SEEDS ?= 1-100
TURNS ?= 1

# $(call campaign,KIND)
define campaign
@scripts/install-packages test
@$(MAKE) $(IN_PARALLEL) all
tests/random/campaign $(1) --mcc $(MCC) --work $(BUILD)/$@ --jobs $(JOBS) --turns $(TURNS) $(SEEDS)
endef

.PHONY: csmith random-loops
csmith:
	$(call campaign,csmith)

random-loops:
	$(call campaign,loops)

.PHONY: limits
limits: compiler
	for mode in past under large; do \
	    PATH="$(abspath $(BUILD))/bin:$$PATH" python3 tests/errors/Inputs/limits.py $$mode $(BUILD)/$@ || exit; \
	done
