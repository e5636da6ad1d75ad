// What the parts of frame lowering share. From the top, a frame holds:
//
//     arguments on the stack
//     argument registers that must be next to those     <- sp at the call is just above them
//     saved core registers, then saved D registers
//     locals and spills, the smallest lowest
//     outgoing arguments                                <- sp, and FRAME_POINTER if sp moves
#pragma once

#include "backend/armv81m/mir/build.h"

typedef struct {
    uint64_t core_saved, fp_saved; // units
    uint32_t local_bytes;          // all that is below the saved registers
    uint32_t total_bytes;
} FrameLayout;

// `to = from + amount`, in as many steps as it takes. It leaves the flags alone.
void frame_add_constant(MBuilder *b, Reg to, Reg from, int32_t amount);
// secure.c. An entry function keeps its caller's FP context above all else in its frame.
enum { SECURE_ENTRY_BYTES = 4 };
void secure_enter(MBuilder *b);
// After the epilogue.
void secure_return(MInst *exit);
// Returns the most stack that one of them takes.
uint32_t secure_expand_calls(MFunc *func);
// Replaces every frame object by a register and an offset.
void frame_resolve_objects(MFunc *func, const FrameLayout *layout);
// The blocks that run with the frame in place, by id, or NULL if that is all of them. Then each
// edge into one from outside leads to a block with no other predecessor, where the prologue goes.
bool *frame_shrink_wrap(Context *ctx, MFunc *func, const FrameLayout *layout);
