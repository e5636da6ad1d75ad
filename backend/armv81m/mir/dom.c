#include "backend/armv81m/mir/dom.h"

#include "cc/ir/digraph.h"

// After Myers, "An Applicative Random-Access Stack": two equal skips make one.
static MBlock *skip_for_children(const MDomTree *tree, MBlock *block) {
    const MDomNode *node = &tree->nodes[block->id];
    const MDomNode *once = node->skip ? &tree->nodes[node->skip->id] : NULL;
    const MDomNode *twice = once && once->skip ? &tree->nodes[once->skip->id] : NULL;
    return twice && node->depth - once->depth == once->depth - twice->depth ? once->skip : block;
}

MDomTree mdom_build(Arena *arena, const MFunc *func) {
    MBlock **blocks = NEW_ARRAY(arena, MBlock *, func->block_count);
    ArcVec arcs = {0};
    FOR_MBLOCKS(block, func) {
        blocks[block->id] = block;
        for (uint32_t i = 0; i < block->succs.count; i++)
            vec_push(arena, &arcs, (Arc){block->id, block->succs.items[i]->id});
    }
    GraphDominators found = digraph_dominators(arena, func->block_count, func->entry->id, arcs);
    MDomTree tree = {NEW_ARRAY(arena, MDomNode, func->block_count),
                     NEW_ARRAY(arena, MBlock *, found.reached), found.reached};
    uint32_t *sizes = NEW_ARRAY(arena, uint32_t, func->block_count);
    for (uint32_t i = found.reached; i-- > 0;) {
        uint32_t id = found.order[i];
        sizes[id]++;
        sizes[found.idom[id]] += i > 0 ? sizes[id] : 0;
    }
    // While the children are being placed, a node's `leave` is where the next one goes.
    for (uint32_t i = 0; i < found.reached; i++) {
        uint32_t id = found.order[i];
        MDomNode *node = &tree.nodes[id];
        if (i > 0) {
            node->parent = blocks[found.idom[id]];
            node->skip = skip_for_children(&tree, node->parent);
            node->depth = tree.nodes[found.idom[id]].depth + 1;
            node->enter = tree.nodes[found.idom[id]].leave;
            tree.nodes[found.idom[id]].leave += sizes[id];
        }
        node->leave = node->enter + 1;
        tree.order[node->enter] = blocks[id];
    }
    return tree;
}

MBlock *mdom_common(const MDomTree *tree, MBlock *a, const MBlock *b) {
    while (!mdom_dominates(tree, a, b)) {
        const MDomNode *node = &tree->nodes[a->id];
        a = mdom_dominates(tree, node->skip, b) ? node->parent : node->skip;
    }
    return a;
}

MBlock *mdom_coolest(const MDomTree *tree, MBlock *block, const MBlock *limit) {
    enum { HIGHEST_CLIMB = 64 };
    MBlock *best = block;
    for (unsigned step = 0; step < HIGHEST_CLIMB && block != limit && best->loop_depth > 0;
         step++) {
        block = tree->nodes[block->id].parent;
        if (block->loop_depth < best->loop_depth && block->frequency < best->frequency)
            best = block;
    }
    return best;
}
