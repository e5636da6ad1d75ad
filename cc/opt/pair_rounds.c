// Unrolls by two the short scalar loops that carry a value from round to round, such as recursive
// filters and running sums. One round has too little to do while it waits for a load or a product, and
// its carried values must be copied; in a pair, each round fills the other's gaps, and they just change
// names. An odd round is run first.
#include "cc/opt/counted_loop.h"

#include "cc/ir/close.h"
#include "cc/opt/clone.h"

enum { MAX_INSTS = 12, MIN_ROUNDS = 12 };

typedef struct {
    const Loop *loop;
    Value *rounds;
} Pairing;

static bool is_affine(Scev *scev, const Loop *loop, Value *value) {
    Recurrence recurrence;
    return scev_recurrence(scev, value, loop, &recurrence);
}

static bool is_worth_pairing(Scev *scev, const Loop *loop) {
    unsigned size = 0, loads = 0, stores = 0, carried = 0;
    FOR_INSTS(inst, loop->header) {
        bool is_access = inst->op == OP_LOAD || inst->op == OP_STORE;
        if (is_access ? inst->access.is_volatile || !is_affine(scev, loop, inst_arg(inst, 0))
                      : inst != loop->header->last && !inst_is_speculatable(inst))
            return false;
        if (inst->result_count > 0 && type_is_vector(inst_result(inst)->type))
            return false;
        loads += inst->op == OP_LOAD;
        stores += inst->op == OP_STORE;
        bool is_free = inst->op == OP_SEXT || inst->op == OP_ZEXT || inst->op == OP_TRUNC || inst->op == OP_FNEG;
        size += !is_free && (inst->result_count == 0 || !is_affine(scev, loop, inst_result(inst)));
    }
    for (uint32_t i = 0; i < loop->header->params.count; i++)
        carried += !is_affine(scev, loop, loop->header->params.items[i]);
    return size <= MAX_INSTS && loads > 0 && stores > 0 && carried > 0;
}

// Appends one round that starts from `values`, and leaves there what it passes on. Gives its exit values.
static Value **copy_round(Arena *arena, const Loop *loop, Builder *b, Value **values) {
    Cloner cloner = {.into = b->func, .arena = arena};
    const Edge *exit = loop->exits.items[0];
    for (uint32_t i = 0; i < loop->header->params.count; i++)
        clone_set_value(&cloner, loop->header->params.items[i], values[i]);
    for (const Inst *inst = loop->header->first; inst != loop->header->last; inst = inst->next)
        clone_inst(&cloner, b, inst);
    for (uint32_t i = 0; i < loop->header->params.count; i++)
        values[i] = clone_value(&cloner, edge_arg(loop->back_edge, i));
    Value **results = NEW_ARRAY(arena, Value *, exit->args.count + 1);
    for (uint32_t i = 0; i < exit->args.count; i++)
        results[i] = clone_value(&cloner, edge_arg(exit, i));
    return results;
}

static void pass(Edge *edge, Value *const *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        edge_add_arg(edge, values[i]);
}

static void pair_rounds(Arena *arena, Pairing pairing) {
    const Loop *loop = pairing.loop;
    Func *func = loop->header->func;
    const Edge *exit = loop->exits.items[0];
    uint32_t count = loop->header->params.count;
    Value **values = NEW_ARRAY(arena, Value *, count + 1), *zero = const_int(func, TYPE_I32, 0);
    for (uint32_t i = 0; i < count; i++)
        values[i] = edge_arg(loop->entry_edge, i);
    Block *odd = block_new(func, loop->preheader), *body = block_new(func, odd);
    body->hints = loop->header->hints;
    body->hints.unroll = 1;
    body->hints.count_fits = true;

    Builder b = {func, loop->preheader, NULL, loop->preheader->last->loc};
    inst_remove(loop->preheader->last);
    Value *pairs = build_with_int(&b, OP_LSHR, pairing.rounds, 1);
    build_branch(&b, build_compare(&b, COND_NE, build_with_int(&b, OP_AND, pairing.rounds, 1), zero), odd, body);
    values[count] = pairs;
    pass(b.block->succs.items[1], values, count + 1);

    b.block = odd;
    Value **results = copy_round(arena, loop, &b, values);
    build_branch(&b, build_compare(&b, COND_NE, pairs, zero), body, exit->to);
    pass(odd->succs.items[0], values, count + 1);
    pass(odd->succs.items[1], results, exit->args.count);

    b.block = body;
    for (uint32_t i = 0; i <= count; i++)
        values[i] = block_add_param(body, values[i]->type);
    copy_round(arena, loop, &b, values);
    results = copy_round(arena, loop, &b, values);
    values[count] = build_with_int(&b, OP_ADD, values[count], -1);
    build_branch(&b, build_compare(&b, COND_NE, values[count], zero), body, exit->to);
    pass(body->succs.items[0], values, count + 1);
    pass(body->succs.items[1], results, exit->args.count);
}

static void pair_rounds_run(Context *ctx, Func *func) {
    const LoopVec *loops = &loop_forest(func)->loops;
    VEC(Pairing) pairings = {0};
    for (uint32_t i = 0; i < loops->count; i++) {
        const Loop *loop = loops->items[i];
        if (loop->blocks.count > 1 || loop->exits.count != 1 || loop->header->hints.unroll != 0)
            continue;
        Scev *scev = scev_new(ctx, func);
        const TripCount *count = is_worth_pairing(scev, loop) ? loop_hardware_count(scev, loop) : NULL;
        if (!count || count->max_rounds < MIN_ROUNDS)
            continue;
        Pairing pairing = {loop, scev_expand(scev, count->rounds, TYPE_I32, loop->preheader)};
        if (ir_close_exits(loop->blocks.items, 1, ctx->scratch))
            vec_push(ctx->scratch, &pairings, pairing);
    }
    for (uint32_t i = 0; i < pairings.count; i++)
        pair_rounds(ctx->scratch, pairings.items[i]);
    if (pairings.count > 0)
        func_remove_unreachable(func, ctx->scratch);
}

const Pass pair_rounds_pass = {"pair-rounds", pair_rounds_run, .needs = KEEPS_CFG};
