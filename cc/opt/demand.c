// Works out, backwards and through block parameters, which bits of each integer anything depends
// on. A mask or an extension that changes none of those is then dropped.
#include "cc/analysis/analyses.h"
#include "cc/ir/debug_point.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"
#include "cc/support/bitset.h"

typedef struct {
    Arena *arena;
    uint64_t *demanded; // by value id
    ValueVec pending;
    BitSet disturbed; // by value id: its other bits are no longer what they were
} Demand;

static bool is_tracked(const Value *value) {
    return value->type >= TYPE_I8 && value->type <= TYPE_I64 && !value_is_constant(value);
}

// Whether what it needs of its arguments depends on what is needed of it.
static bool passes_demand(const Inst *inst) {
    return op_has(inst->op, OP_IS_LANEWISE) && is_tracked(inst_result(inst));
}

static void demand(Demand *d, Value *value, uint64_t bits) {
    if (!is_tracked(value))
        return;
    bits &= low_bits(type_bits(value->type));
    if (bits & ~d->demanded[value->id]) {
        d->demanded[value->id] |= bits;
        vec_push(d->arena, &d->pending, value);
    }
}

static uint64_t needed_of_arg(const Inst *inst, uint32_t index, uint64_t wanted) {
    unsigned width = type_bits(inst_arg(inst, index)->type);
    uint64_t sign = (uint64_t)1 << (width - 1);
    const Value *second = inst->arg_count == 2 && index == 0 ? inst_arg(inst, 1) : NULL;
    bool by_number = second && value_is_number(second);
    bool by_count = by_number && second->bits < width;
    switch (inst->op) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL: return low_bits(bit_length(wanted));
    case OP_AND: return by_number ? wanted & second->bits : wanted;
    case OP_OR: return by_number ? wanted & ~second->bits : wanted;
    case OP_XOR:
    case OP_SELECT:
    case OP_TRUNC:
    case OP_ZEXT: return wanted;
    case OP_SEXT: return wanted & ~low_bits(width) ? wanted | sign : wanted;
    case OP_SHL:
        return by_count ? wanted >> second->bits
               : second ? low_bits(bit_length(wanted))
                        : UINT64_MAX;
    case OP_LSHR: return by_count ? wanted << second->bits : UINT64_MAX;
    case OP_ASHR:
        if (!by_count)
            return UINT64_MAX;
        return wanted << second->bits |
               (wanted & ~low_bits(width - (unsigned)second->bits) ? sign : 0);
    default: return UINT64_MAX;
    }
}

static void propagate(Demand *d) {
    while (d->pending.count > 0) {
        const Value *value = vec_pop(&d->pending);
        uint64_t wanted = d->demanded[value->id];
        for (uint32_t i = 0; value->kind == VALUE_PARAM && i < value->block->preds.count; i++)
            demand(d, edge_arg(value->block->preds.items[i], value->position), wanted);
        const Inst *inst = value_inst(value);
        for (uint32_t i = 0; inst && passes_demand(inst) && i < inst->arg_count; i++)
            demand(d, inst_arg(inst, i), needed_of_arg(inst, i, wanted));
    }
}

// A value that agrees with the result in the bits of `wanted`, or NULL.
static Value *shortcut(const Inst *inst, uint64_t wanted) {
    Value *x = inst_arg(inst, 0);
    const Value *y = inst_arg(inst, inst->arg_count - 1);
    switch (inst->op) {
    case OP_AND: return value_is_number(y) && !(wanted & ~y->bits) ? x : NULL;
    case OP_OR:
    case OP_XOR: return value_is_number(y) && !(wanted & y->bits) ? x : NULL;
    case OP_ADD: return value_is_number(y) && !(low_bits(bit_length(wanted)) & y->bits) ? x : NULL;
    case OP_SEXT:
    case OP_ZEXT: {
        Value *wide = value_match(x, OP_TRUNC) ? inst_arg(x->inst, 0) : NULL;
        bool fits =
            wide && wide->type == inst_result(inst)->type && wanted <= low_bits(type_bits(x->type));
        return fits ? wide : NULL;
    }
    default: return NULL;
    }
}

// Promises were made of whole values, so they lapse wherever the changed bits can reach.
static void drop_promises(Demand *d, Value *changed) {
    vec_push(d->arena, &d->pending, changed);
    while (d->pending.count > 0) {
        watch_drop(vec_last(&d->pending));
        for (const Use *use = vec_pop(&d->pending)->uses; use; use = use->next) {
            if (!use->edge && !passes_demand(use->user))
                continue;
            Value *next = use->edge ? use_param(use) : inst_result(use->user);
            use->user->flags &= (uint16_t)~FLAGS_POISON;
            if (d->demanded[next->id] != low_bits(type_bits(next->type)) &&
                !bitset_has(d->disturbed, next->id)) {
                bitset_add(d->disturbed, next->id);
                vec_push(d->arena, &d->pending, next);
            }
        }
    }
}

static void demand_run(Context *ctx, Func *func) {
    Demand d = {ctx->scratch,
                NEW_ARRAY(ctx->scratch, uint64_t, func->value_count),
                {0},
                bitset_new(ctx->scratch, func->value_count)};
    InstVec candidates = {0};
    FOR_BLOCKS(block, func)
        for (Inst *inst = block->first; inst; inst = inst->next)
            if (passes_demand(inst) && shortcut(inst, 0))
                vec_push(d.arena, &candidates, inst);
    if (candidates.count == 0)
        return;
    FOR_BLOCKS(block, func) {
        for (const Inst *inst = block->first; inst; inst = inst->next) {
            // A division runs, and may trap, even if no bit of its result matters.
            bool is_root = !passes_demand(inst) || op_has(inst->op, OP_MAY_TRAP);
            for (uint32_t i = 0; is_root && i < inst->arg_count; i++)
                demand(&d, inst_arg(inst, i), UINT64_MAX);
        }
    }
    propagate(&d);
    for (uint32_t i = 0; i < candidates.count; i++) {
        Inst *inst = candidates.items[i];
        Value *simpler = inst->block ? shortcut(inst, d.demanded[inst_result(inst)->id]) : NULL;
        if (simpler) {
            drop_promises(&d, inst_result(inst));
            value_replace_uses(inst_result(inst), simpler);
            remove_with_operands(inst);
        }
    }
}

const Pass demand_pass = {"demand", .run = demand_run};
