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
        node->parent = NULL;
        node->leave = 0;
    }
}

// `leave` marks the blocks already passed on the way up from other predecessors of the same block,
// which keeps a block with very many of them linear.
static Block *meet(DomTree *tree, Block *best, Block *pred, uint32_t stamp) {
    while (best != pred) {
        DomNode *node = &tree->nodes[pred->id];
        if (node->rank < dom_rank(tree, best)) {
            best = dom_parent(tree, best);
        } else if (node->leave == stamp) {
            break;
        } else {
            node->leave = stamp;
            pred = node->parent;
        }
    }
    return best;
}

// One round is exact unless some edge goes back to a block that does not dominate its source.
static bool find_parents(DomTree *tree, uint32_t *stamp) {
    bool changed = false;
    for (uint32_t i = 1; i < tree->count; i++) {
        Block *block = tree->order[i], *best = NULL;
        ++*stamp;
        for (uint32_t p = 0; p < block->preds.count; p++) {
            Block *pred = block_pred(block, p);
            if (pred == tree->order[0] || dom_parent(tree, pred))
                best = best ? meet(tree, best, pred, *stamp) : pred;
        }
        changed |= dom_parent(tree, block) != best;
        tree->nodes[block->id].parent = best;
    }
    return changed;
}

// After Myers, "An Applicative Random-Access Stack": two equal skips make one.
static Block *skip_for_children(const DomTree *tree, Block *block) {
    const DomNode *node = &tree->nodes[block->id];
    const DomNode *once = node->skip ? &tree->nodes[node->skip->id] : NULL;
    const DomNode *twice = once && once->skip ? &tree->nodes[once->skip->id] : NULL;
    return twice && node->depth - once->depth == once->depth - twice->depth ? once->skip : block;
}

static void number_tree(DomTree *tree) {
    for (uint32_t i = 0; i < tree->count; i++) {
        DomNode *node = &tree->nodes[tree->order[i]->id];
        node->leave = 0;
        node->child = NULL;
    }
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

static bool is_reducible(const DomTree *tree) {
    for (uint32_t i = 0; i < tree->count; i++) {
        const Block *block = tree->order[i];
        for (uint32_t s = 0; s < block->succs.count; s++) {
            const Block *succ = block_succ(block, s);
            if (dom_rank(tree, succ) <= i && !dom_dominates(tree, succ, block))
                return false;
        }
    }
    return true;
}

static DomTree *dom_build(Arena *arena, Func *func) {
    DomTree *tree = NEW(arena, DomTree);
    tree->order = NEW_ARRAY(arena, Block *, func->block_count);
    tree->nodes = NEW_ARRAY(arena, DomNode, func->block_count);
    tree->node_count = func->block_count;
    order_blocks(tree, func);
    uint32_t stamp = 0;
    find_parents(tree, &stamp);
    number_tree(tree);
    if (!is_reducible(tree)) {
        stamp = tree->count + 1;
        while (find_parents(tree, &stamp))
            continue;
        number_tree(tree);
    }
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
