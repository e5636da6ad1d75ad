#include "cc/analysis/analyses.h"

#include "cc/ir/build.h"

Analyses *analyses_of(Func *func) {
    if (!func->analyses || func->analyses->version != func->cfg_version) {
        func->analyses = NEW(&func->analysis_arena, Analyses);
        func->analyses->version = func->cfg_version;
    }
    return func->analyses;
}

// A block whose address is taken has to stay, so it is emptied instead.
static void remove_unreachable(Func *func) {
    const DomTree *tree = dom_tree(func);
    FOR_BLOCKS(block, func) {
        if (dom_is_reachable(tree, block))
            continue;
        if (!block->address_taken) {
            block_remove(block);
        } else if (block->first->op != OP_UNREACHABLE) {
            while (block->last)
                inst_remove(block->last);
            Builder b = builder_at_end(block);
            build_op(&b, OP_UNREACHABLE, TYPE_VOID, NULL, 0);
        }
    }
    // The tree never held those blocks, so it is still right.
    func->analyses->version = func->cfg_version;
}

void analyses_prepare(Context *ctx, Func *func, unsigned needs) {
    if (!needs)
        return;
    if (!analyses_of(func)->all_reachable) {
        remove_unreachable(func);
        func->analyses->all_reachable = true;
    }
    if ((needs & SIMPLE_LOOPS) && !func->analyses->loops_are_simple) {
        loops_make_simple(ctx, func);
        analyses_of(func)->loops_are_simple = func->analyses->all_reachable = true;
    }
    if (needs & (LOOPS | SIMPLE_LOOPS))
        loop_forest(func);
}

void analyses_discard(Func *func) {
    if (func->analyses && func->analyses->version != func->cfg_version) {
        func->analyses = NULL;
        arena_reset(&func->analysis_arena);
    }
}
