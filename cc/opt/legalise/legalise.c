// Surveys the function, runs the stages that it needs, and sweeps up what they made in vain.
#include "cc/opt/legalise/legalise.h"

#include <string.h>

#include "cc/opt/legalise/legaliser.h"
#include "cc/support/bitset.h"

enum { MEMORY = 1 << 0, FLOATS = 1 << 1, EXPANSION = 1 << 2, WIDE = 1 << 3, NARROW = 1 << 4 };

static unsigned type_needs(const Target *target, Type type) {
    return type == TYPE_I64 ? WIDE : is_soft_float(target, type) ? FLOATS : 0;
}

static unsigned passed_type_needs(const Target *target, Type type) {
    return is_narrow(type) ? NARROW : type_needs(target, type);
}

// `types` is a set of scalar types.
static unsigned inst_needs(const Target *target, const Inst *inst, unsigned *types) {
    unsigned own = 0;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        own |= 1U << MIN(inst_arg(inst, i)->type, TYPE_PTR);
    for (uint32_t i = 0; i < inst->result_count; i++)
        own |= 1U << MIN(inst->results[i].type, TYPE_PTR);
    *types |= own;
    bool has_floats = own & (1U << TYPE_F16 | 1U << TYPE_F32 | 1U << TYPE_F64);
    bool has_narrow = own & (1U << TYPE_I1 | 1U << TYPE_I8 | 1U << TYPE_I16);
    return (op_has(inst->op, OP_HAS_ACCESS) && memory_is_illegal(target, inst) ? MEMORY : 0U) |
           (has_floats && float_is_illegal(target, inst) ? FLOATS : 0U) |
           (needs_expansion(target, inst) ? EXPANSION : 0U) |
           (has_narrow && narrow_is_illegal(inst) ? NARROW : 0U);
}

static unsigned survey(const Target *target, const Func *func) {
    unsigned needs = 0, types = 0;
    for (uint32_t i = 0; i < func->signature->result_count; i++)
        needs |= passed_type_needs(target, func->signature->results[i].type);
    FOR_BLOCKS(block, func) {
        for (uint32_t i = 0; i < block->params.count; i++)
            needs |= passed_type_needs(target, block->params.items[i]->type);
        FOR_INSTS(inst, block)
            needs |= inst_needs(target, inst, &types);
    }
    for (unsigned type = TYPE_I64; type <= TYPE_F64; type++)
        needs |= types >> type & 1 ? type_needs(target, (Type)type) : 0;
    return needs;
}

static void order_blocks(Legaliser *l) {
    Arena *scratch = l->ctx->scratch;
    BitSet seen = bitset_new(scratch, l->func->block_count);
    vec_push(scratch, &l->order, l->func->entry);
    bitset_add(seen, l->func->entry->id);
    for (uint32_t next = 0; next < l->order.count; next++) {
        const Block *block = l->order.items[next];
        for (uint32_t i = 0; i < block->succs.count; i++) {
            if (!bitset_has(seen, block_succ(block, i)->id))
                vec_push(scratch, &l->order, block_succ(block, i));
            bitset_add(seen, block_succ(block, i)->id);
        }
    }
    FOR_BLOCKS(block, l->func)
        if (!bitset_has(seen, block->id))
            vec_push(scratch, &l->order, block);
}

// What is left of a pair operation whose high word has no use, or NULL.
static Value *low_word_alone(Legaliser *l, Inst *inst) {
    if (inst->result_count != 2 || inst->results[1].uses)
        return NULL;
    l->b = builder_before(inst);
    switch (inst->op) {
    case OP_PAIR_ADD: return emit(l, OP_ADD, inst_arg(inst, 0), inst_arg(inst, 2));
    case OP_PAIR_SUB: return emit(l, OP_SUB, inst_arg(inst, 0), inst_arg(inst, 2));
    case OP_PAIR_SMUL:
    case OP_PAIR_UMUL: return emit(l, OP_MUL, inst_arg(inst, 0), inst_arg(inst, 1));
    case OP_PAIR_SMLA:
    case OP_PAIR_UMLA:
        return emit(l, OP_ADD, emit(l, OP_MUL, inst_arg(inst, 0), inst_arg(inst, 1)),
                    inst_arg(inst, 2));
    default: return NULL;
    }
}

static void sweep(Legaliser *l, uint32_t first_new) {
    for (uint32_t i = l->order.count; i-- > 0;) {
        FOR_INSTS_BACKWARDS(inst, l->order.items[i]) {
            if (inst->id < first_new && inst->op != OP_TRUNC)
                continue;
            if (inst_is_unused(inst) && !inst_has_effect(inst)) {
                inst_remove(inst);
                continue;
            }
            Value *low = low_word_alone(l, inst);
            if (low)
                inst_replace(inst, low);
        }
    }
}

bool legalise_may_call(const char *name) {
    static const char *const stems[] = {"memcpy", "memmove", "memset", "__aeabi_", "__gnu_"};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (strncmp(name, stems[i], strlen(stems[i])) == 0)
            return true;
    for (Op op = 0; op < OP_COUNT; op++) {
        const char *stem = libm_name(op);
        size_t length = stem ? strlen(stem) : 0;
        if (stem && strncmp(name, stem, length) == 0 &&
            (!name[length] || strcmp(name + length, "f") == 0))
            return true;
    }
    return false;
}

static void legalise_run(Context *ctx, Func *func) {
    static const struct {
        unsigned need;
        void (*run)(Legaliser *l);
    } stages[] = {
        {MEMORY, legalise_memory}, {FLOATS, legalise_floats}, {EXPANSION, legalise_by_expansion},
        {WIDE, legalise_wide},     {NARROW, legalise_narrow},
    };
    unsigned needs = survey(ctx->target, func);
    if (!needs)
        return;
    Legaliser l = {.ctx = ctx, .target = ctx->target, .func = func};
    uint32_t first_new = func->inst_count;
    order_blocks(&l);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        if (needs & stages[i].need) {
            stages[i].run(&l);
            needs = survey(ctx->target, func);
        }
    }
    CHECK(needs == 0);
    sweep(&l, first_new);
}

const Pass legalise_pass = {"legalise", legalise_run, .required = true};
