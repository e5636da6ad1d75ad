// Where the procedure call standard (AAPCS32, section 6.5) puts arguments and results.
#pragma once

#include "backend/armv81m/isa/registers.h"
#include "cc/ir/unit.h"

enum { ARG_REGISTER_COUNT = 4, WORD_BYTES = 4, STACK_ALIGN = 8 };

typedef struct {
    // A value that takes `word_count` core registers from `reg` on, or one FP register. If a copied
    // aggregate does not fit, the rest of it is on the stack.
    Reg reg; // REG_NONE if it is all on the stack
    uint32_t word_count;
    uint32_t stack_offset; // from sp at the call
} Location;

typedef struct {
    Location *locations;
    uint32_t core_count; // how many of r0-r3 are no longer free
    uint32_t stack_bytes;
} Placement;

// Results are placed as arguments are.
Placement abi_place(Arena *arena, const AbiValue *values, uint32_t count);
