"""The flags under which a campaign compiles each seed. They depend on nothing but the seed and the turn."""
import random

SCALAR_ONLY = ["+fp", "+fp.dp"]
WITH_MVE = ["+mve.fp+fp.dp", "+mve.fp", "+mve+fp.dp", "+mve+fp", "+mve"]


def under_each_abi(modes):
    return [[f"-march=armv8.1-m.main{mode}", f"-mfloat-abi={abi}"] for mode in modes for abi in ("hard", "softfp")]


VECTOR_TARGETS = under_each_abi(WITH_MVE) + [[f"-mcpu=cortex-m{core}"] for core in (55, 85, 52)]
SCALAR_TARGETS = under_each_abi(SCALAR_ONLY) + [["-march=armv8.1-m.main", "-mfloat-abi=soft"],
                                                ["-mcpu=cortex-m55", "-mfloat-abi=soft"]]
LEVELS = ["-O0", "-Og", "-O1", "-O2", "-O3", "-Os", "-Oz"]
# None of these may change what a program prints.
RARE_FLAGS = ["-g", "-fwrapv", "-fno-strict-aliasing", "-fno-inline", "-fno-omit-frame-pointer", "-mlong-calls",
              "-mno-unaligned-access", "-fstack-protector-strong", "-fno-optimize-sibling-calls",
              "-ffunction-sections", "-fdata-sections", "-fno-builtin"]


class Configurations:
    """What is listed twice comes up twice as often. `odds` gives the chance of each further flag."""

    def __init__(self, targets, levels, odds):
        self.targets, self.levels = targets, levels
        self.odds = {**dict.fromkeys(RARE_FLAGS, 0.06), **odds}

    def family(self, seed):
        """Seeds of one family have the same target at every turn, and so can be linked together."""
        return seed % len(self.targets)

    def target(self, seed, turn):
        return self.targets[(seed + 7 * turn) % len(self.targets)]

    def flags(self, seed, turn):
        rng = random.Random(f"{seed} {turn}")
        return [*self.target(seed, turn), rng.choice(self.levels),
                *(flag for flag, chance in self.odds.items() if rng.random() < chance)]
