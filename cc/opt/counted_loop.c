// Hardware-loop placement, and the edits that the passes on counted loops share.
#include "cc/opt/counted_loop.h"

#include <string.h>

#include "cc/opt/simplify.h"

enum {
    MAX_BODY_INSTS = 800, // beyond this the branch back is sure to be out of reach
    MAX_COUNT_COST = 10,
    MIN_ROUNDS = 3,
};

bool loop_has_call(const Loop *loop) {
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        FOR_INSTS(inst, loop->blocks.items[i])
            if (inst->op == OP_CALL || inst->op == OP_THREAD_ADDRESS)
                return true;
    return false;
}

// That may be the one that holds the count.
static bool clobbers_a_register(const Assembly *assembly) {
    for (uint32_t i = 0; i < assembly->clobber_count; i++)
        if (strcmp(assembly->clobbers[i], "cc") != 0)
            return true;
    return false;
}

static bool body_suits_hardware(const Loop *loop) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        FOR_INSTS(inst, loop->blocks.items[i]) {
            bool is_opaque = inst->op == OP_ASM && clobbers_a_register(inst->assembly);
            if (is_opaque || op_has(inst->op, OP_IS_PINNED) || ++size > MAX_BODY_INSTS)
                return false;
        }
    }
    return !loop_has_call(loop);
}

const TripCount *loop_hardware_count(Scev *scev, const Loop *loop) {
    const LoopHints *hints = &loop->header->hints;
    // A start and an end take eight bytes, where a subtraction and a branch take four.
    if (!scev->ctx->target->hardware_loops || (loop->header->func->symbol->flags & SYMBOL_NAKED) ||
        optimising_for_size(scev->ctx) || hints->is_fallback || loop->children.count > 0 ||
        !body_suits_hardware(loop))
        return NULL;
    const TripCount *count = scev_latch_count(scev, loop);
    if (!count || (count->may_wrap && !hints->count_fits) || count->max_rounds < MIN_ROUNDS)
        return NULL;
    return scev_expansion_cost(scev, count->rounds, loop->preheader) <= MAX_COUNT_COST ? count
                                                                                       : NULL;
}

Value *loop_set_latch_condition(const Loop *loop, Value *go_on) {
    Edge **succs = loop->latch->succs.items;
    if (succs[0] != loop->back_edge) {
        succs[1] = succs[0];
        succs[0] = loop->back_edge;
    }
    Value *old = inst_arg(loop->latch->last, 0);
    inst_set_arg(loop->latch->last, 0, go_on);
    return old;
}

typedef struct {
    Arena *arena;
    const Loop *loop;
    Map live; // by value id
    ValueVec pending;
} Sweep;

// Whether the value is the sweep's to remove.
static bool is_removable(const Sweep *sweep, const Value *value) {
    const Block *block = value_block(value);
    if (!block || loop_of(sweep->loop->forest, block) != sweep->loop)
        return false;
    return value->kind == VALUE_PARAM
               ? block == sweep->loop->header
               : value->inst->result_count == 1 && !inst_has_effect(value->inst);
}

static void mark_live(Sweep *sweep, Value *value) {
    if (is_removable(sweep, value) && !map_find(&sweep->live, value->id)) {
        map_slot(sweep->arena, &sweep->live, value->id);
        vec_push(sweep->arena, &sweep->pending, value);
    }
}

static void mark_if_needed(Sweep *sweep, Value *value) {
    FOR_USES(use, value) {
        const Value *user = use->edge                      ? use_param(use)
                            : use->user->result_count == 1 ? inst_result(use->user)
                                                           : NULL;
        if (!user || !is_removable(sweep, user)) {
            mark_live(sweep, value);
            return;
        }
    }
}

static void find_live_values(Sweep *sweep) {
    const Loop *loop = sweep->loop;
    for (uint32_t i = 0; i < loop->header->params.count; i++)
        mark_if_needed(sweep, loop->header->params.items[i]);
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        if (loop_of(loop->forest, loop->blocks.items[i]) == loop)
            FOR_INSTS(inst, loop->blocks.items[i])
                if (inst->result_count == 1)
                    mark_if_needed(sweep, inst_result(inst));
    while (sweep->pending.count > 0) {
        const Value *value = vec_pop(&sweep->pending);
        if (value->kind == VALUE_PARAM)
            mark_live(sweep, edge_arg(loop->back_edge, value->position));
        else
            for (uint32_t i = 0; i < value->inst->arg_count; i++)
                mark_live(sweep, inst_arg(value->inst, i));
    }
}

void loop_remove_dead_code(Context *ctx, const Loop *loop) {
    Sweep sweep = {.arena = ctx->scratch, .loop = loop};
    find_live_values(&sweep);
    ValueVec inputs = {0};
    bool *dead = NEW_ARRAY(ctx->scratch, bool, loop->header->params.count);
    for (uint32_t i = 0; i < loop->header->params.count; i++) {
        dead[i] = !map_find(&sweep.live, loop->header->params.items[i]->id);
        if (dead[i])
            vec_push(ctx->scratch, &inputs, edge_arg(loop->entry_edge, i));
    }
    block_remove_params(loop->header, dead);
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        FOR_INSTS(inst, loop->blocks.items[i]) {
            if (inst->result_count != 1 || !is_removable(&sweep, inst_result(inst)) ||
                map_find(&sweep.live, inst_result(inst)->id))
                continue;
            for (uint32_t j = 0; j < inst->arg_count; j++)
                vec_push(ctx->scratch, &inputs, inst_arg(inst, j));
            inst_remove(inst);
        }
    }
    for (uint32_t i = 0; i < inputs.count; i++) {
        Inst *input = value_inst(inputs.items[i]);
        if (input && input->block)
            remove_if_dead(input);
    }
}

// A counter that falls by one to zero starts from the count.
static Value *existing_count(Scev *scev, const Loop *loop, const Poly *rounds) {
    for (uint32_t i = 0; i < loop->entry_edge->args.count; i++) {
        Value *start = edge_arg(loop->entry_edge, i);
        if (start->type == TYPE_I32 && scev_at(scev, start, loop->preheader) == rounds)
            return start;
    }
    return NULL;
}

static void place_hardware_loop(Scev *scev, const Loop *loop, const TripCount *count) {
    Value *rounds = existing_count(scev, loop, count->rounds);
    if (!rounds)
        rounds = scev_expand(scev, count->rounds, TYPE_I32, loop->preheader);
    Builder b = builder_at_end(loop->preheader);
    edge_add_arg(loop->entry_edge, build_unary(&b, OP_LOOP_ITERATIONS, rounds));
    Value *args[] = {block_add_param(loop->header, TYPE_I32), const_int(scev->func, TYPE_I32, 1)};
    b = builder_at_end(loop->latch);
    Inst *end = build_inst(&b, OP_LOOP_END, args, 2, (Type[]){TYPE_I32, TYPE_I1}, 2);
    edge_add_arg(loop->back_edge, &end->results[0]);
    loop_set_latch_condition(loop, &end->results[1]);
    loop_remove_dead_code(scev->ctx, loop);
}

static void hardware_loops_run(Context *ctx, Func *func) {
    const LoopVec *loops = &loop_forest(func)->loops;
    for (uint32_t i = 0; i < loops->count; i++) {
        Scev *scev = scev_new(ctx, func);
        const TripCount *count = loop_hardware_count(scev, loops->items[i]);
        if (count)
            place_hardware_loop(scev, loops->items[i], count);
    }
}

const Pass hardware_loops_pass = {"hardware-loops", hardware_loops_run, .needs = KEEPS_CFG,
                                  .keeps = KEEPS_CFG};
