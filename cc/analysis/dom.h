// Reverse post-order and the dominator tree, after Cooper, Harvey and Kennedy, "A Simple, Fast
// Dominance Algorithm". Irreducible loops are fine. Blocks that the entry does not lead to are left
// out; after `analyses_prepare` the only such blocks have their address taken and are empty.
#pragma once

#include "cc/ir/ir.h"

typedef struct {
    Block *parent;          // the immediate dominator; NULL for the entry
    Block *child, *sibling; // children are linked in reverse post-order
    Block *skip;            // a further dominator, so spaced that a climb takes logarithmic time
    uint32_t rank;          // index in `order`
    uint32_t enter, leave;  // the subtree's span in a walk of the tree; 0 if unreachable
    uint32_t depth;
} DomNode;

typedef struct DomTree {
    Block **order; // reverse post-order
    uint32_t count;
    DomNode *nodes; // by block id
    uint32_t node_count;
} DomTree;

// Cached: see analyses.h.
const DomTree *dom_tree(Func *func);
// The tree if the cache holds a current one, else NULL.
const DomTree *dom_tree_if_current(const Func *func);

static inline bool dom_is_reachable(const DomTree *tree, const Block *block) {
    return block->id < tree->node_count && tree->nodes[block->id].enter != 0;
}

static inline Block *dom_parent(const DomTree *tree, const Block *block) {
    return tree->nodes[block->id].parent;
}

static inline uint32_t dom_rank(const DomTree *tree, const Block *block) {
    return tree->nodes[block->id].rank;
}

// Takes constant time. Every block dominates itself.
static inline bool dom_dominates(const DomTree *tree, const Block *above, const Block *below) {
    const DomNode *a = &tree->nodes[above->id], *b = &tree->nodes[below->id];
    return a->enter <= b->enter && b->enter <= a->leave;
}

// The nearest block that dominates both.
Block *dom_common(const DomTree *tree, Block *a, const Block *b);
