#include "cc/analysis/dom.h"

#include "cc/analysis/analyses.h"

// A depth-first search that keeps its stack in the nodes: `parent` is the way back, and `leave`
// counts the successors tried. It tries the last first, so that the first comes first in the order.
static void order_blocks(DomTree *tree, Func *func) {
    uint32_t next = func->block_count;
    Block *block = func->entry;
    tree->nodes[block->id].enter = 1;
    while (block) {
        DomNode *node = &tree->nodes[block->id];
        if (node->leave == block->succs.count) {
            tree->order[--next] = block;
            block = node->parent;
            continue;
        }
        Block *succ = block_succ(block, block->succs.count - ++node->leave);
        if (!tree->nodes[succ->id].enter) {
            tree->nodes[succ->id].enter = 1;
            tree->nodes[succ->id].parent = block;
            block = succ;
        }
    }
    tree->order += next;
    tree->count = func->block_count - next;
    for (uint32_t i = 0; i < tree->count; i++) {
        DomNode *node = &tree->nodes[tree->order[i]->id];
        node->rank = i;
        node->leave = 0;
    }
}

// The graph by rank, in arrays that stay in the processor's cache when the blocks would not.
typedef struct {
    uint32_t parent;    // NOT_YET until it has one
    uint32_t preds_end; // in the list of predecessors, where the next block's begin
    uint32_t stamp;     // of the last search that passed it
} Ranked;

enum { NOT_YET = INT32_MAX };

static uint32_t *list_preds(Arena *arena, const DomTree *tree, Ranked *ranked) {
    VEC(uint32_t) preds = {0};
    for (uint32_t i = 1; i < tree->count; i++) {
        const Block *block = tree->order[i];
        for (uint32_t p = 0; p < block->preds.count; p++)
            if (dom_is_reachable(tree, block_pred(block, p)))
                vec_push(arena, &preds, dom_rank(tree, block_pred(block, p)));
        ranked[i] = (Ranked){NOT_YET, preds.count, 0};
    }
    return preds.items;
}

// The stamps stop it at blocks already passed on the way up from other predecessors of the same
// block, which keeps a block with very many of them linear.
static uint32_t meet(Ranked *ranked, uint32_t best, uint32_t pred, uint32_t stamp) {
    while (best != pred) {
        if (pred < best) {
            best = ranked[best].parent;
        } else if (ranked[pred].stamp == stamp) {
            break;
        } else {
            ranked[pred].stamp = stamp;
            pred = ranked[pred].parent;
        }
    }
    return best;
}

static void find_parents(Arena *arena, DomTree *tree) {
    Ranked *ranked = NEW_ARRAY(arena, Ranked, tree->count);
    const uint32_t *preds = list_preds(arena, tree, ranked);
    uint32_t stamp = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 1; i < tree->count; i++) {
            uint32_t best = NOT_YET;
            stamp++;
            for (uint32_t p = ranked[i - 1].preds_end; p < ranked[i].preds_end; p++)
                if (ranked[preds[p]].parent != NOT_YET)
                    best = best == NOT_YET ? preds[p] : meet(ranked, best, preds[p], stamp);
            changed |= ranked[i].parent != best;
            ranked[i].parent = best;
        }
    }
    for (uint32_t i = 1; i < tree->count; i++)
        tree->nodes[tree->order[i]->id].parent = tree->order[ranked[i].parent];
}

// After Myers, "An Applicative Random-Access Stack": two equal skips make one.
static Block *skip_for_children(const DomTree *tree, Block *block) {
    const DomNode *node = &tree->nodes[block->id];
    const DomNode *once = node->skip ? &tree->nodes[node->skip->id] : NULL;
    const DomNode *twice = once && once->skip ? &tree->nodes[once->skip->id] : NULL;
    return twice && node->depth - once->depth == once->depth - twice->depth ? once->skip : block;
}

static void number_tree(DomTree *tree) {
    // First `leave` counts the descendants.
    for (uint32_t i = tree->count - 1; i > 0; i--) {
        DomNode *node = &tree->nodes[tree->order[i]->id], *parent = &tree->nodes[node->parent->id];
        parent->leave += node->leave + 1;
        node->sibling = parent->child;
        parent->child = tree->order[i];
    }
    for (uint32_t i = 0; i < tree->count; i++) {
        DomNode *node = &tree->nodes[tree->order[i]->id];
        uint32_t next = node->enter + 1;
        node->leave += node->enter;
        Block *skip = skip_for_children(tree, tree->order[i]);
        for (Block *child = node->child; child; child = tree->nodes[child->id].sibling) {
            DomNode *below = &tree->nodes[child->id];
            below->enter = next;
            below->depth = node->depth + 1;
            below->skip = skip;
            next += below->leave + 1;
        }
    }
}

static DomTree *dom_build(Arena *arena, Func *func) {
    DomTree *tree = NEW(arena, DomTree);
    tree->order = NEW_ARRAY(arena, Block *, func->block_count);
    tree->nodes = NEW_ARRAY(arena, DomNode, func->block_count);
    tree->node_count = func->block_count;
    order_blocks(tree, func);
    find_parents(arena, tree);
    number_tree(tree);
    return tree;
}

const DomTree *dom_tree(Func *func) {
    Analyses *analyses = analyses_of(func);
    if (!analyses->dom)
        analyses->dom = dom_build(&func->analysis_arena, func);
    return analyses->dom;
}

const DomTree *dom_tree_if_current(const Func *func) {
    const Analyses *analyses = func->analyses;
    return analyses && analyses->version == func->cfg_version ? analyses->dom : NULL;
}

Block *dom_common(const DomTree *tree, Block *a, const Block *b) {
    while (!dom_dominates(tree, a, b)) {
        const DomNode *node = &tree->nodes[a->id];
        a = dom_dominates(tree, node->skip, b) ? node->parent : node->skip;
    }
    return a;
}
