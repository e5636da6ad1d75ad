// Dominators of machine blocks. Stale as soon as an edge changes.
#pragma once

#include "backend/armv81m/mir/mir.h"

typedef struct {
    MBlock *parent; // NULL for the entry, and for a block that it does not lead to
    MBlock *skip;   // a further dominator, so spaced that a climb takes logarithmic time
    uint32_t depth;
    uint32_t enter, leave; // the span of its subtree in `order`
} MDomNode;

typedef struct {
    MDomNode *nodes; // by block id
    MBlock **order;  // the reachable blocks, each directly followed by those that it dominates
    uint32_t count;
} MDomTree;

MDomTree mdom_build(Arena *arena, const MFunc *func);

static inline bool mdom_is_reachable(const MDomTree *tree, const MBlock *block) {
    return tree->nodes[block->id].leave != 0;
}

// Every reachable block dominates itself.
static inline bool mdom_dominates(const MDomTree *tree, const MBlock *above, const MBlock *below) {
    const MDomNode *a = &tree->nodes[above->id], *b = &tree->nodes[below->id];
    return a->enter <= b->enter && b->enter < a->leave;
}

MBlock *mdom_common(const MDomTree *tree, MBlock *a, const MBlock *b);
// The dominator of `block` that is outside as many loops as it pays to leave, and no higher than
// `limit`, which dominates it too.
MBlock *mdom_coolest(const MDomTree *tree, MBlock *block, const MBlock *limit);
