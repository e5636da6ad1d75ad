// Finds loops from the inside out, by walking backwards from each header's back edges, and gives
// them their simple shape.
#include "cc/analysis/loops.h"

#include "cc/analysis/analyses.h"
#include "cc/ir/build.h"
#include "cc/support/bitset.h"

typedef struct {
    Arena *arena;
    const DomTree *tree;
    LoopForest *forest;
    BlockVec pending;
    bool has_indirect_jump;
} Finder;

// Pushes the predecessors that `header` dominates: all that can be in its loop.
static void push_preds(Finder *f, const Block *block, const Block *header) {
    for (uint32_t i = 0; i < block->preds.count; i++)
        if (dom_dominates(f->tree, header, block_pred(block, i)))
            vec_push(f->arena, &f->pending, block_pred(block, i));
}

static bool cycle_has_indirect_jump(Finder *f, const Block *header) {
    BitSet seen = bitset_new(f->arena, f->forest->block_count);
    bitset_add(seen, header->id);
    bool found = header->last->op == OP_JUMP_INDIRECT;
    while (f->pending.count > 0) {
        const Block *block = vec_pop(&f->pending);
        if (found || bitset_has(seen, block->id))
            continue;
        bitset_add(seen, block->id);
        found = block->last->op == OP_JUMP_INDIRECT;
        push_preds(f, block, header);
    }
    if (!found)
        push_preds(f, header, header);
    return found;
}

static void find_loop(Finder *f, Block *header) {
    if (header->preds.count < 2 || header->address_taken)
        return;
    push_preds(f, header, header);
    if (f->pending.count == 0 || (f->has_indirect_jump && cycle_has_indirect_jump(f, header)))
        return;
    Loop *loop = NEW(f->arena, Loop);
    *loop = (Loop){.id = f->forest->loops.count, .header = header, .forest = f->forest};
    vec_push(f->arena, &f->forest->loops, loop);
    f->forest->innermost[header->id] = loop;
    while (f->pending.count > 0) {
        Block *block = vec_pop(&f->pending);
        Loop *inner = f->forest->innermost[block->id];
        if (!inner) {
            f->forest->innermost[block->id] = loop;
            push_preds(f, block, header);
            continue;
        }
        while (inner->parent)
            inner = inner->parent;
        if (inner != loop) {
            inner->parent = loop;
            push_preds(f, inner->header, header);
        }
    }
}

static void find_shape(const DomTree *tree, Loop *loop) {
    uint32_t entries = 0, back_edges = 0;
    for (uint32_t i = 0; i < loop->header->preds.count; i++) {
        Edge *edge = loop->header->preds.items[i];
        if (dom_dominates(tree, loop->header, edge->from))
            loop->back_edge = back_edges++ ? NULL : edge;
        else
            loop->entry_edge = entries++ ? NULL : edge;
    }
    loop->latch = loop->back_edge ? loop->back_edge->from : NULL;
    if (loop->entry_edge && loop->entry_edge->from->last->op == OP_JUMP)
        loop->preheader = loop->entry_edge->from;
}

static void list_block(Finder *f, Block *block) {
    Loop *innermost = f->forest->innermost[block->id];
    for (Loop *loop = innermost; loop; loop = loop->parent)
        vec_push(f->arena, &loop->blocks, block);
    for (uint32_t i = 0; i < block->succs.count; i++) {
        Edge *edge = block->succs.items[i];
        for (Loop *loop = innermost; loop && !loop_contains(loop, edge->to); loop = loop->parent)
            vec_push(f->arena, &loop->exits, edge);
    }
}

static LoopForest *build_forest(Arena *arena, Func *func) {
    Finder f = {arena, dom_tree(func), NEW(arena, LoopForest), {0}, false};
    f.forest->innermost = NEW_ARRAY(arena, Loop *, func->block_count);
    f.forest->block_count = func->block_count;
    for (uint32_t i = 0; i < f.tree->count; i++)
        f.has_indirect_jump |= f.tree->order[i]->address_taken;
    for (uint32_t i = f.tree->count; i-- > 0;)
        find_loop(&f, f.tree->order[i]);
    for (uint32_t i = f.forest->loops.count; i-- > 0;) {
        Loop *loop = f.forest->loops.items[i];
        loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
        if (loop->parent)
            vec_push(arena, &loop->parent->children, loop);
        find_shape(f.tree, loop);
    }
    if (f.forest->loops.count > 0)
        for (uint32_t i = 0; i < f.tree->count; i++)
            list_block(&f, f.tree->order[i]);
    return f.forest;
}

const LoopForest *loop_forest(Func *func) {
    Analyses *analyses = analyses_of(func);
    if (!analyses->loops)
        analyses->loops = build_forest(&func->analysis_arena, func);
    return analyses->loops;
}

// Sends edges that lead to one block through a new block. That takes a parameter only where their
// arguments differ.
static void funnel(const EdgeVec *edges, Block *after, Arena *scratch) {
    Block *target = edges->items[0]->to, *middle = block_new(target->func, after);
    Builder b = {target->func, middle, NULL, edges->items[0]->from->last->loc};
    Edge *onward = build_jump(&b, target);
    bool *agreed = NEW_ARRAY(scratch, bool, target->params.count);
    for (uint32_t p = 0; p < target->params.count; p++) {
        Value *first = edge_arg(edges->items[0], p), *param = block_add_param(middle, first->type);
        agreed[p] = true;
        for (uint32_t i = 1; i < edges->count; i++)
            agreed[p] &= edge_arg(edges->items[i], p) == first;
        edge_add_arg(onward, agreed[p] ? first : param);
    }
    for (uint32_t i = 0; i < edges->count; i++)
        edge_redirect(edges->items[i], middle);
    block_remove_params(middle, agreed);
}

static void shape_header(Loop *loop, Arena *scratch) {
    EdgeVec entries = {0}, back_edges = {0};
    for (uint32_t i = 0; i < loop->header->preds.count; i++) {
        Edge *edge = loop->header->preds.items[i];
        EdgeVec *list = loop_contains(loop, edge->from) ? &back_edges : &entries;
        vec_push(scratch, list, edge);
    }
    if (!loop->preheader)
        funnel(&entries, loop->header->prev, scratch);
    if (!loop->latch)
        funnel(&back_edges, vec_last(&loop->blocks), scratch);
}

static bool only_loop_leads_to(const Loop *loop, const Block *block) {
    for (uint32_t i = 0; i < block->preds.count; i++)
        if (loop_of(loop->forest, block_pred(block, i)) != loop)
            return false;
    return true;
}

void loops_make_simple(Context *ctx, Func *func) {
    const LoopForest *forest = loop_forest(func);
    if (forest->loops.count == 0)
        return;
    for (uint32_t i = 0; i < forest->loops.count; i++)
        if (!forest->loops.items[i]->preheader || !forest->loops.items[i]->latch)
            shape_header(forest->loops.items[i], ctx->scratch);
    BitSet dedicated = bitset_new(ctx->scratch, func->block_count);
    BitSet shared = bitset_new(ctx->scratch, func->block_count);
    for (uint32_t i = 0; i < forest->loops.count; i++) {
        const Loop *loop = forest->loops.items[i];
        for (uint32_t e = 0; e < loop->exits.count; e++) {
            Edge *exit = loop->exits.items[e];
            if (loop_of(forest, exit->from) != loop || bitset_has(dedicated, exit->to->id))
                continue;
            if (!bitset_has(shared, exit->to->id) && only_loop_leads_to(loop, exit->to)) {
                bitset_add(dedicated, exit->to->id);
            } else {
                bitset_add(shared, exit->to->id);
                edge_split(exit);
            }
        }
    }
}
