// Natural loops, their nesting, and how often each block is expected to run. Back edges to one
// header make one loop. An irreducible cycle is no loop, and nor is one that holds an indirect jump
// or starts at a block whose address is taken, since its edges could not be split.
#pragma once

#include "cc/analysis/dom.h"
#include "cc/ir/context.h"

typedef struct Loop Loop;
typedef VEC(Loop *) LoopVec;

struct Loop {
    uint32_t id;    // index in the forest's `loops`
    uint32_t depth; // 1 for an outermost loop
    Loop *parent;
    LoopVec children;
    Block *header;
    // Under SIMPLE_LOOPS these four are always set, and otherwise where the loop has that shape.
    Block *preheader; // its only successor is the header
    Block *latch;     // the source of the only back edge
    Edge *entry_edge, *back_edge;
    BlockVec blocks; // those of inner loops too, in reverse post-order: the header is first
    EdgeVec exits;   // the edges that leave it
    const struct LoopForest *forest;
};

typedef struct LoopForest {
    LoopVec loops;    // each comes before the loop that holds it
    Loop **innermost; // by block id
    uint32_t block_count;
    struct BlockEstimate *estimates; // private
} LoopForest;

// Cached: see analyses.h.
const LoopForest *loop_forest(Func *func);

// The innermost loop that holds `block`, or NULL; NULL too for a block newer than the forest.
static inline Loop *loop_of(const LoopForest *forest, const Block *block) {
    return block->id < forest->block_count ? forest->innermost[block->id] : NULL;
}

static inline uint32_t loop_depth(const LoopForest *forest, const Block *block) {
    const Loop *loop = loop_of(forest, block);
    return loop ? loop->depth : 0;
}

static inline bool loop_contains(const Loop *loop, const Block *block) {
    const Loop *inner = loop_of(loop->forest, block);
    while (inner && inner->depth > loop->depth)
        inner = inner->parent;
    return inner == loop;
}

// Whether `value` is a constant or is defined outside the loop.
static inline bool loop_is_invariant(const Loop *loop, const Value *value) {
    const Block *block = value_block(value);
    return !block || !loop_contains(loop, block);
}

// Whether C11 6.8.5p6 lets it be taken to end, if it has no effect. A loop with no place in the
// source was made by `goto` or recursion.
static inline bool loop_promises_end(const Loop *loop) {
    return !loop->header->hints.may_be_endless && loop->header->hints.loc != 0;
}

// Gives every loop the shape that SIMPLE_LOOPS describes. Passes use `analyses_prepare`.
void loops_make_simple(Context *ctx, Func *func);

enum { ENTRY_FREQUENCY = 1024, ASSUMED_TRIP_COUNT = 8 };

// How often the block runs for ENTRY_FREQUENCY calls of its function, from 1 to 2^30. It rests on
// loops, edge hints, and calls of cold or no-return functions. The first query after a change to
// the control flow walks the function.
uint32_t block_frequency(Block *block);
// The same for an edge.
uint32_t edge_frequency(Edge *edge);
