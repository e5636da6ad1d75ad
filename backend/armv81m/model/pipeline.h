// A model of the Cortex-M55's pipeline that prices instructions in the order in which they ran.
// Whatever an instruction can wait for is a resource with a time at which it is ready. The figures
// are those of isa/timing.def, which the scheduler reads too; isa/timing.h gives the rules.
#pragma once

#include "backend/armv81m/isa/timing.h"
#include "cc/support/arena.h"

// The first resources are the registers' units, where UNIT_P0 is the predicate's lower half.
enum {
    RESOURCE_P0_UPPER = UNIT_COUNT,
    RESOURCE_PIPES,                      // four, in the order of the PIPE_ bits
    RESOURCE_BEATS = RESOURCE_PIPES + 4, // held by every vector instruction
    RESOURCE_ARITHMETIC,                 // held by a vector access that writes back
    RESOURCE_SCALAR,                     // held across a loop end that costs nothing
    RESOURCE_NARROWED, // eight: a Q register's narrowed value, on its way to a store
    RESOURCE_COUNT = RESOURCE_NARROWED + 8,
};

typedef struct {
    uint8_t resource;
    int8_t time; // in cycles after the instruction issues
} Claim;

typedef enum { FLOW_NONE, FLOW_JUMP, FLOW_CALL, FLOW_LOOP_END } FlowKind;

// What one instruction asks of the pipeline.
typedef struct {
    const Claim *needs, *holds; // when each must be ready, and when each is ready again
    uint8_t need_count, hold_count;
    uint8_t cycles;  // until the next may issue; for a branch, when it is taken
    uint8_t pairing; // Pairing
    uint8_t flow;    // FlowKind
    bool is_wide, is_conditional, reads_flags;
} Demand;

// An instruction of kind INST_NONE takes one cycle and waits for nothing.
Demand demand_of(Arena *arena, const McInst *inst, bool is_wide);

// A zeroed one is idle.
typedef struct {
    int64_t now, ready[RESOURCE_COUNT];
    bool can_pair;     // the last cycle has room for a second instruction
    bool has_branched; // the next instruction is a branch's target
    uint32_t loop_end; // the address of the LE in the loop cache, or 0
} Pipeline;

// Issues one instruction, and returns its cycles. A stall counts against the one that waits.
unsigned pipeline_issue(Pipeline *pipeline, const Demand *demand, uint32_t address, bool is_taken);
