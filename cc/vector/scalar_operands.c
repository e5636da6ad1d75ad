// A vector instruction takes its scalar from a core register. A float that is only loaded, stored,
// passed between blocks and used in that way therefore travels as an integer, with no FP register
// to be moved from. Values that meet in block parameters are decided together.
#include "cc/vector/scalar_operands.h"

#include "cc/ir/build.h"
#include "cc/support/bitset.h"

typedef struct {
    Arena *arena;
    BitSet seen; // by value id
    ValueVec members;
} Web;

static void join(Web *web, Value *value) {
    if (!value_is_constant(value) && !bitset_has(web->seen, value->id)) {
        bitset_add(web->seen, value->id);
        vec_push(web->arena, &web->members, value);
    }
}

static bool takes_core_register(const Inst *inst) {
    return inst->op == OP_SPLAT || inst->op == OP_INTRINSIC;
}

// Collects the web of `start`, and says whether none of it needs an FP register.
static bool gather_web(Web *web, Value *start) {
    bool suits = true;
    web->members.count = 0;
    join(web, start);
    for (uint32_t i = 0; i < web->members.count; i++) {
        const Value *value = web->members.items[i];
        if (value->kind == VALUE_PARAM) {
            suits &= value->block->preds.count > 0;
            for (uint32_t j = 0; j < value->block->preds.count; j++)
                join(web, edge_arg(value->block->preds.items[j], value->position));
        } else {
            suits &= value->inst->op == OP_LOAD || value->inst->op == OP_EXTRACT;
        }
        FOR_USES(use, value) {
            if (use->edge)
                join(web, use_param(use));
            else
                suits &= use->user->op == OP_STORE || takes_core_register(use->user);
        }
    }
    return suits;
}

static void retype(Value *value) {
    Type old = value->type;
    value->type = type_int(type_bits(old));
    for (uint32_t i = 0; value->kind == VALUE_PARAM && i < value->block->preds.count; i++) {
        Edge *edge = value->block->preds.items[i];
        const Value *arg = edge_arg(edge, value->position);
        if (value_is_constant(arg))
            edge_set_arg(
                edge, value->position,
                const_bits(edge->from->func, value->type, value_is_number(arg) ? arg->bits : 0));
    }
    Inst *extract = value_match(value, OP_EXTRACT);
    if (extract) {
        Builder b = builder_before(extract);
        Value *vector = inst_arg(extract, 0);
        inst_set_arg(extract, 0,
                     build_convert(&b, OP_BITCAST, type_like(vector->type, value->type), vector));
    }
    FOR_USES(use, value) {
        if (!use->edge && use->user->op == OP_SPLAT) {
            Builder b = builder_before(use->user);
            use_set(use, build_convert(&b, OP_BITCAST, old, value));
        }
    }
}

static void scalar_operands_run(Context *ctx, Func *func) {
    ValueVec starts = {0};
    FOR_BLOCKS(block, func)
        FOR_INSTS(inst, block)
            for (uint32_t i = 0; takes_core_register(inst) && i < inst->arg_count; i++)
                if (inst_arg(inst, i)->type == TYPE_F32)
                    vec_push(ctx->scratch, &starts, inst_arg(inst, i));
    if (starts.count == 0)
        return;
    Web web = {ctx->scratch, bitset_new(ctx->scratch, func->value_count), {0}};
    for (uint32_t i = 0; i < starts.count; i++)
        if (gather_web(&web, starts.items[i]))
            for (uint32_t j = 0; j < web.members.count; j++)
                retype(web.members.items[j]);
}

const Pass scalar_operands_pass = {"scalar-operands", .run = scalar_operands_run};
