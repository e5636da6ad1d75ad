// Ties code to the source without adding instructions for passes to step around.
//
// Under -g an instruction's `loc` is an alias of its place in the source, and stands for a *point*:
// the scope there, and the IR value that each promoted variable has there. Since passes copy `loc`
// to whatever they make, the point follows the work wherever it is moved. A point does not use its
// values, so they live and die as they would without it. The back end shows one only where the
// machine is sure to hold it.
//
// A point sees a value through a *watch*, which moves on when the value is replaced. When a value
// is copied within its function its watch is spent, since either of the two might reach a point
// elsewhere. The points in the copied code and its original get new watches.
#pragma once

#include "cc/ir/debug.h"
#include "cc/ir/ir.h"

typedef struct Watch {
    Value *value;
    struct Watch *merged;     // stands in for this one
    struct Watch *low, *high; // the words, once a 64-bit value is split
    const void *spent_by;     // not NULL once it is spent: what did that
    Value *copy;              // made then
    struct Watch *older;      // in the function's list
} Watch;

// Some bytes of a variable, in one copy of its scope.
typedef struct DebugPart {
    DebugScope *scope;
    const DebugVariable *variable;
    uint32_t offset, size;
} DebugPart;

typedef struct {
    const DebugPart *part;
    Watch *watch;
} DebugBinding;

// Immutable. No part is bound twice along a chain.
typedef struct DebugState {
    const struct DebugState *rest;
    uint32_t count;
    DebugBinding bindings[];
} DebugState;

typedef struct DebugPoint {
    DebugScope *scope;
    const DebugState *state; // in the function's arena; may be NULL
    bool is_prologue;        // the parameters are not yet in their slots
    bool is_displaced;       // the code was moved away from the rest of its statement
} DebugPoint;

// A new alias of `loc`, which stands for `point`.
SourceLoc debug_point_new(DebugUnit *debug, SourceLoc loc, DebugPoint point);
// All zero if `loc` stands for none.
DebugPoint debug_point_at(const DebugUnit *debug, SourceLoc loc);
// What the `loc` of an instruction becomes when it is hoisted or sunk. Without -g, `loc` itself.
SourceLoc debug_displaced(const Func *func, SourceLoc loc);

// The same when it is moved to where it also runs if its statement does not, so that the variables
// may have the values that they have at `there`.
SourceLoc debug_speculated(Func *func, SourceLoc loc, SourceLoc there);
// The same when one instruction stands in for two: it says only what is true of both.
SourceLoc debug_shared(Func *func, SourceLoc kept, SourceLoc other);
// And for the one return that stands in for several, which belongs to the closing brace.
SourceLoc debug_shared_return(Func *func, const InstVec *returns);

const DebugState *debug_state_new(Func *func, const DebugState *rest, const DebugBinding *bindings,
                                  uint32_t count);
// Some bytes of `whole`, or NULL if that is NULL or has none of them.
const DebugPart *debug_part_within(Func *func, const DebugPart *whole, uint32_t offset,
                                   uint32_t size);

Watch *watch_of(Func *func, Value *value);
// The watch that stands in for this one, which may be spent or split.
Watch *watch_root(Watch *watch);
// `old` has a watch.
void watch_hand_over(Value *old, Value *replacement);
// Says that the value is about to stop being what the source computes, or to be bypassed.
void watch_drop(Value *value);
// The same for all that the blocks define.
void watch_drop_all(const BlockVec *blocks);
void watch_split(Func *func, const Value *wide, Value *low, Value *high);
