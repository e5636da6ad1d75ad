// From bits to McInst, by the rows of the instruction table.
#pragma once

#include "backend/armv81m/isa/inst.h"

static inline bool halfword_starts_wide_inst(uint32_t halfword) {
    return halfword >= 0xe800;
}

// The slots that are left of an IT block and of a VPT block. A zeroed one stands outside both.
typedef struct {
    uint8_t cond;    // ArmCond of the IT block's "then" slots
    uint8_t it, vpt; // what is left of a `block_mask`
} BlockSlots;

// `bits` are as `inst_encode` gives them. Takes the instruction's predicate from `slots`, and moves
// that on to the next instruction. PC-relative operands become MC_OFFSET. If no row fits, the kind
// is INST_NONE. It tries every row, so callers keep the result.
McInst inst_decode(uint32_t bits, BlockSlots *slots);
