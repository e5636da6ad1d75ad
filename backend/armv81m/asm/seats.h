// Finds registers for the operands of an `asm` statement, where the allocator can't be left to.
#pragma once

#include "backend/armv81m/isa/registers.h"

// One register that the statement needs, or a pair: an even one and the next.
typedef struct {
    RegClass reg_class;
    uint64_t barred; // units of the class that it may not have
    bool is_pair;
    // When it is in use. An input and a plain output can share a register.
    bool is_read, is_written;
    Reg reg; // REG_NONE leaves the choice to the allocator
} Seat;

// Seats all that need it: those with rules that no class can state and, if registers are short,
// every one. False if there are too few outside `unusable`.
bool seats_assign(Seat *seats, uint32_t count, uint64_t unusable);
