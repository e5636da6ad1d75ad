// Dead code: marks what the instructions with effects depend on, and removes the rest.
#include "cc/opt/cfg.h"
#include "cc/opt/simplify.h"
#include "cc/support/bitset.h"

enum { MAX_PENDING_DEAD = 64 };

typedef struct {
    Arena *arena;
    BitSet live;      // by value id; an instruction counts as its first result
    ValueVec pending; // live values whose operands are still to be marked
} Dce;

static void mark(Dce *dce, Value *value) {
    if (value_is_constant(value))
        return;
    value = value->kind == VALUE_RESULT ? inst_result(value->inst) : value;
    if (!bitset_has(dce->live, value->id)) {
        bitset_add(dce->live, value->id);
        vec_push(dce->arena, &dce->pending, value);
    }
}

static void mark_operands(Dce *dce, const Inst *inst) {
    for (uint32_t i = 0; i < inst->arg_count; i++)
        mark(dce, inst_arg(inst, i));
}

static bool remove_unmarked(Dce *dce, Block *block) {
    bool changed = false, *dead = NULL;
    FOR_INSTS(inst, block) {
        bool is_live = inst->result_count > 0 ? bitset_has(dce->live, inst_result(inst)->id)
                                              : inst_has_effect(inst);
        if (!is_live) {
            inst_remove(inst);
            changed = true;
        }
    }
    for (uint32_t i = 0; i < block->params.count && block != block->func->entry; i++) {
        if (!bitset_has(dce->live, block->params.items[i]->id)) {
            dead = dead ? dead : NEW_ARRAY(dce->arena, bool, block->params.count);
            dead[i] = true;
        }
    }
    if (dead)
        block_remove_params(block, dead);
    return changed || dead;
}

bool remove_dead_code(Context *ctx, Func *func) {
    Dce dce = {ctx->scratch, bitset_new(ctx->scratch, func->value_count), {0}};
    FOR_BLOCKS(block, func) {
        for (Inst *inst = block->first; inst; inst = inst->next) {
            if (op_has(inst->op, OP_IS_LANEWISE) || !inst_has_effect(inst))
                continue;
            if (inst->result_count > 0)
                mark(&dce, inst_result(inst));
            else
                mark_operands(&dce, inst);
        }
    }
    while (dce.pending.count > 0) {
        const Value *value = vec_pop(&dce.pending);
        if (value->kind == VALUE_RESULT)
            mark_operands(&dce, value->inst);
        for (uint32_t i = 0; value->kind == VALUE_PARAM && i < value->block->preds.count; i++)
            mark(&dce, edge_arg(value->block->preds.items[i], value->position));
    }
    bool changed = false;
    FOR_BLOCKS(block, func)
        changed |= remove_unmarked(&dce, block);
    return changed;
}

// What a very wide expression leaves behind goes later, with the other dead code.
void remove_with_operands(Inst *inst) {
    Inst *pending[MAX_PENDING_DEAD];
    pending[0] = inst;
    for (unsigned count = 1; count > 0;) {
        inst = pending[--count];
        for (uint32_t i = 0; i < inst->arg_count; i++) {
            Value *arg = inst_arg(inst, i);
            inst_set_arg(inst, i, NULL);
            if (arg->kind != VALUE_RESULT)
                continue;
            if (value_has_one_use(arg))
                arg->uses->user->calm = 0;
            else if (count < MAX_PENDING_DEAD && inst_is_unused(arg->inst) &&
                     !inst_has_effect(arg->inst))
                pending[count++] = arg->inst;
        }
        inst_remove(inst);
    }
}

void remove_if_dead(Inst *inst) {
    if (inst->block && inst_is_unused(inst) && !inst_has_effect(inst))
        remove_with_operands(inst);
}
