// The straight runs of code that the emulator reports, decoded once each.
#pragma once

#include "cc/profile/profile.h"

typedef struct {
    ExecutedVec code; // never empty
} CodeRun;

// A zeroed one is empty.
typedef struct {
    Map instructions; // by address
    Map open_blocks;  // by address: the BlockSlots that a run ended in the middle of
    Map runs;         // by a hash of the address and the contents
} CodeCache;

// The run that starts at `address` with these halfwords, of which there is at least one.
const CodeRun *code_run(CodeCache *cache, Profile *profile, uint32_t address,
                        const U32Vec *halfwords);
