// What instructions cost on a Cortex-M55 with zero-wait memory. These are a model's estimates.
//
// Issue is in order. The next instruction may start in a vector instruction's last cycle if it
// needs none of the same pipes and does not wait for beats. Beyond the table:
//  - A written-back base is ready after 1 cycle, and store data may arrive a cycle late.
//  - Scalar arithmetic does not overlap a vector load or store that writes back.
//  - A reduction's accumulator is wanted a cycle late; an address vector, GATHER_LEAD early.
//  - A register list takes a cycle for every two words, and loading the PC takes 3 more.
//  - LE and LETP cost nothing after the first time round.
//  - A branch target that is 32 bits wide and not word-aligned costs a cycle.
#pragma once

#include "backend/armv81m/isa/inst.h"

typedef enum {
#define TIMING(name, ...) TIMING_##name,
#include "backend/armv81m/isa/timing.def"
#undef TIMING
} TimingClass;

// PIPE_PORT is the path by which vector instructions write core registers.
enum { PIPE_LOAD_STORE = 1, PIPE_INT = 2, PIPE_MUL = 4, PIPE_PORT = 8 };
enum { GATHER_LEAD = 4 };

typedef struct {
    bool is_vector;       // it holds its pipes for `cycles`; a scalar only waits for them
    bool waits_for_beats; // a scalar that cannot overlap any vector instruction
    uint8_t pipes;
    uint8_t cycles;  // for a branch, when taken; else it takes 1
    uint8_t latency; // from its issue to that of a consumer
} InstTiming;

InstTiming inst_timing(InstKind kind, unsigned size);

// Two adjacent independent instructions share a cycle if the first may be first and the second
// may be either.
typedef enum { PAIRS_NEVER, PAIRS_FIRST, PAIRS_EITHER } Pairing;

// `kind` is the row that `inst_choose_encoding` gave, since only 16-bit rows pair.
Pairing inst_pairing(InstKind kind);
