// The order of a function's code. A taken branch costs a cycle more than one that falls through, so
// each block is followed by its likeliest successor, once that has no other warm predecessor still
// to be placed. A loop is kept in one piece, header first, and what rarely runs goes last.
#include "backend/armv81m/select/selector.h"
#include "cc/analysis/loops.h"

// A block is cold if it runs this many times less often than the header of its loop, or the entry.
enum { COLD_RATIO = 48 };

typedef struct {
    bool is_placed, is_cold;
    uint32_t waiting; // forward edges from warm blocks that are not placed yet
} BlockState;

typedef struct {
    Context *ctx;
    const DomTree *dom;
    const LoopForest *forest;
    BlockState *states;
    BlockVec order;
} Orderer;

static bool is_forward(const Orderer *o, const Edge *edge) {
    return dom_is_reachable(o->dom, edge->from) &&
           dom_rank(o->dom, edge->from) < dom_rank(o->dom, edge->to);
}

static bool starts_fallback(const Block *block) {
    return block->hints.is_fallback ||
           (block->succs.count == 1 && block_succ(block, 0)->hints.is_fallback);
}

// Coldness spreads to whatever only cold blocks lead to. A loop's blocks are never colder than its
// latch, so that its closing branch goes backwards.
static bool is_cold(const Orderer *o, Block *block) {
    const Loop *loop = loop_of(o->forest, block);
    if (block == block->func->entry || optimising_for_size(o->ctx))
        return false;
    if (starts_fallback(block))
        return true;
    bool has_warm_pred = false;
    for (uint32_t i = 0; i < block->preds.count; i++)
        has_warm_pred |=
            is_forward(o, block->preds.items[i]) && !o->states[block_pred(block, i)->id].is_cold;
    if (!has_warm_pred || (loop && (loop->header == block || loop->latch == block)))
        return !has_warm_pred;
    uint32_t usual = loop ? block_frequency(loop->header) : ENTRY_FREQUENCY;
    bool is_case = block->preds.count > 0 && block_pred(block, 0)->last->op == OP_SWITCH;
    return !is_case && block_frequency(block) < usual / COLD_RATIO;
}

static void place(Orderer *o, Block *block) {
    o->states[block->id].is_placed = true;
    vec_push(o->ctx->scratch, &o->order, block);
    for (uint32_t i = 0; i < block->succs.count; i++)
        if (is_forward(o, block->succs.items[i]) && !o->states[block->id].is_cold)
            o->states[block_succ(block, i)->id].waiting--;
}

static bool is_ready(const Orderer *o, const Block *block, const Loop *region) {
    const BlockState *state = &o->states[block->id];
    return !state->is_placed && !state->is_cold && state->waiting == 0 &&
           (!region || loop_contains(region, block));
}

// Pushes the successors that have become ready, so that the likeliest is on top. Among equals that
// is the first.
static void push_ready(Orderer *o, BlockVec *stack, const EdgeVec *edges, const Loop *region) {
    Edge *best = NULL;
    for (uint32_t i = 0; i < edges->count; i++) {
        Edge *edge = edges->items[i];
        if (is_ready(o, edge->to, region) && (!best || edge_frequency(edge) > edge_frequency(best)))
            best = edge;
    }
    for (uint32_t i = edges->count; i-- > 0;)
        if (edges->items[i] != best && is_ready(o, edges->items[i]->to, region))
            vec_push(o->ctx->scratch, stack, edges->items[i]->to);
    if (best)
        vec_push(o->ctx->scratch, stack, best->to);
}

// Places the warm blocks of `region`, or of the whole function if that is NULL.
static void place_region(Orderer *o, Block *start, const Loop *region) {
    BlockVec stack = {0};
    vec_push(o->ctx->scratch, &stack, start);
    while (stack.count > 0) {
        Block *block = vec_pop(&stack);
        const Loop *loop = loop_of(o->forest, block);
        if (o->states[block->id].is_placed)
            continue;
        if (loop && loop != region && loop->header == block) {
            place_region(o, block, loop);
            push_ready(o, &stack, &loop->exits, region);
            push_ready(o, &stack, &vec_last(&o->order)->succs, region);
        } else {
            place(o, block);
            push_ready(o, &stack, &block->succs, region);
        }
    }
}

static void place_by_frequency(Orderer *o) {
    for (uint32_t i = 0; i < o->dom->count; i++) {
        Block *block = o->dom->order[i];
        o->states[block->id].is_cold = is_cold(o, block);
        for (uint32_t k = 0; k < block->succs.count && !o->states[block->id].is_cold; k++)
            o->states[block_succ(block, k)->id].waiting += is_forward(o, block->succs.items[k]);
    }
    place_region(o, o->dom->order[0], NULL);
    for (uint32_t i = 0; i < o->dom->count; i++)
        if (!o->states[o->dom->order[i]->id].is_placed)
            place(o, o->dom->order[i]);
}

BlockVec order_blocks(Context *ctx, Func *func) {
    Orderer o = {ctx,
                 dom_tree(func),
                 loop_forest(func),
                 NEW_ARRAY(ctx->scratch, BlockState, func->block_count),
                 {0}};
    if (ctx->options.level != LEVEL_O0)
        place_by_frequency(&o);
    FOR_BLOCKS(block, func)
        if (!o.states[block->id].is_placed)
            vec_push(ctx->scratch, &o.order, block);
    return o.order;
}
