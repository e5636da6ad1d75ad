// Follows a program's runs of code through the pipeline model, and keeps a stack of its calls.
// Memory grows with the program's code and depth of calls, and by one Tally for each region.
#pragma once

#include "cc/profile/code.h"

typedef enum { ENTERED_BY_CALL, ENTERED_BY_JUMP, ENTERED_BY_EXCEPTION } Entrance;

typedef struct {
    Routine *routine; // NULL for an exception's own frame, and for the one at the bottom
    CallNode *node;
    const CodeRun *interrupted; // for an exception
    uint64_t start_clock;
    int64_t start_depth;
    uint32_t return_address;
    uint8_t entrance;
} CallFrame;

typedef enum { REGION_OUTSIDE, REGION_OPENING, REGION_INSIDE } RegionState;

typedef struct {
    Profile *profile;
    Pipeline pipeline;
    const CodeRun *pending; // it has run, but only the next shows whether it branched
    VEC(CallFrame) frames;
    Map children;   // CallNodes, by parent and function
    uint64_t clock; // cycles, without those of the exceptions that have returned
    int64_t depth;  // of the stack, in bytes
    const Routine *region_begin, *region_end;
    RegionState region_state;
    Tally region_start;
} Replay;

void replay_start(Replay *replay, Profile *profile);
void replay_run(Replay *replay, const CodeRun *run);
void replay_enter_exception(Replay *replay);
void replay_leave_exception(Replay *replay);
// Ends the calls that are still open.
void replay_finish(Replay *replay);
