// What the selector and the passes on hardware loops share. pseudos.def lists the instructions.
#pragma once

#include "backend/armv81m/mir/build.h"

// The operands of the loop pseudos. A start's and an end's last is the loop's number: the id of
// the IR block that heads it, which indexes `MFunc.loop_retreats`.
enum { START_COUNTER, START_COUNT, START_FACTS };
enum { END_NEXT, END_COUNTER, END_TARGET }; // of ELEMENTS_END and TAIL_END

// What is known of an ELEMENTS_START's or a LOOP_START's count, as its START_FACTS.
enum {
    COUNT_TRAILING_ZEROS = 7,      // a field: at least so many of its low bits are zero
    COUNT_NEVER_NEGATIVE = 1 << 3, // even before the loop's guard
    COUNT_CAN_ROUND_UP = 1 << 4,   // adding a vector's lanes to it does not wrap
    COUNT_MAY_BE_ZERO = 1 << 5,    // and the loop then runs one round, with no lane active
};

static inline uint32_t minst_loop_number(const MInst *inst) {
    return (uint32_t)inst->operands[inst->operand_count - 1].imm;
}

static inline LoopRetreat minst_loop_retreat(const MInst *inst) {
    return (LoopRetreat)inst->block->func->loop_retreats[minst_loop_number(inst)];
}

static inline MOperand mo_counter(MOperand operand) {
    return mo_in_class(operand, CLASS_LR);
}

// Defines `rounds` as `count` / 2^`shift`, rounded up, and at least 1 if it MAY_BE_ZERO. It may
// set the flags.
void mir_emit_rounds(MBuilder *b, Reg rounds, Reg count, unsigned shift, unsigned facts);
