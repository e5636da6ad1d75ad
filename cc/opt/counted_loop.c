// The questions and edits that the passes on counted loops share.
#include "cc/opt/counted_loop.h"

#include "cc/opt/clone.h"
#include "cc/opt/simplify.h"

bool loop_has_call(const Loop *loop) {
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        FOR_INSTS(inst, loop->blocks.items[i])
            if (inst->op == OP_CALL || inst->op == OP_THREAD_ADDRESS)
                return true;
    return false;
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

Edge *loop_chain_copies(Context *ctx, const Loop *loop, uint32_t count, bool tests_between) {
    unsigned back = loop->latch->succs.items[1] == loop->back_edge;
    Edge *entry = loop->entry_edge;
    Block *after = loop->header->prev;
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && !tests_between)
            block_keep_only_edge(entry->from, entry);
        Cloner cloner = {.into = after->func, .arena = ctx->scratch};
        after = clone_blocks(&cloner, loop->blocks.items, loop->blocks.count, after);
        edge_redirect(entry, clone_block(&cloner, loop->header));
        entry = clone_block(&cloner, loop->latch)->succs.items[back];
    }
    return entry;
}

void loop_add_fallback(Context *ctx, const Loop *loop, Value *const *failures, uint32_t count) {
    Func *func = loop->header->func;
    Cloner cloner = {.into = func, .arena = ctx->scratch};
    clone_blocks(&cloner, loop->blocks.items, loop->blocks.count, func->last_block);
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        LoopHints *hints = &clone_block(&cloner, loop->blocks.items[i])->hints;
        hints->no_vectorise = hints->is_fallback = true;
    }
    Block *block = loop->preheader, *fast = block_split_before(block->last),
          *slow = block_new(func, NULL);
    Builder b = {func, slow, NULL, loop->header->hints.loc};
    Edge *entry = build_jump(&b, clone_block(&cloner, loop->header));
    for (uint32_t i = 0; i < loop->entry_edge->args.count; i++)
        edge_add_arg(entry, edge_arg(loop->entry_edge, i));
    for (uint32_t i = 0; i < count; i++) {
        b.block = block;
        block = i + 1 < count ? block_new(func, block) : fast;
        build_branch(&b, failures[i], slow, block);
        b.block->succs.items[0]->hint = HINT_UNLIKELY;
    }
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
