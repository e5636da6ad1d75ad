// Folds the operations on pairs of words, where constants or unused halves let one word do.
#include "cc/ir/eval.h"
#include "cc/opt/fold.h"

static bool give(Inst *inst, Value *low, Value *high) {
    value_replace_uses(&inst->results[0], low);
    if (inst->result_count > 1)
        value_replace_uses(&inst->results[1], high);
    return true;
}

static bool fold_numbers(Inst *inst) {
    uint64_t args[4], results[2] = {0};
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        if (!value_is_number(inst_arg(inst, i)))
            return false;
        args[i] = inst_arg(inst, i)->bits;
    }
    if (eval_words(eval_op_of(inst), args, results) != EVAL_OK)
        return false;
    Func *func = inst->block->func;
    return give(inst, const_bits(func, inst->results[0].type, results[0]),
                const_bits(func, TYPE_I32, results[1]));
}

// With no carry out of the low words, or no use for the high one, the halves are independent.
static bool fold_sum(Builder *b, Inst *inst) {
    Op op = inst->op == OP_PAIR_ADD ? OP_ADD : OP_SUB;
    if (inst->results[1].uses && !value_equals(inst_arg(inst, 2), 0) &&
        !(op == OP_ADD && value_equals(inst_arg(inst, 0), 0)))
        return false;
    Value *low = build_binary(b, op, inst_arg(inst, 0), inst_arg(inst, 2));
    return give(inst, low, build_binary(b, op, inst_arg(inst, 1), inst_arg(inst, 3)));
}

static bool fold_product(Builder *b, Inst *inst) {
    bool accumulates = inst->arg_count == 4;
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1), *zero = const_bits(b->func, TYPE_I32, 0);
    if (x == zero || y == zero)
        return accumulates ? give(inst, inst_arg(inst, 2), inst_arg(inst, 3))
                           : give(inst, zero, zero);
    if (inst->results[1].uses)
        return false;
    Value *low = build_binary(b, OP_MUL, x, y);
    return give(inst, accumulates ? build_binary(b, OP_ADD, low, inst_arg(inst, 2)) : low, zero);
}

static bool is_half(const Value *low) {
    return value_is_number(low) && low->bits == UINT32_C(1) << 31;
}

// The signed product to which `sum` adds a half, if nothing else uses it or adds to its low word.
static const Inst *rounded_product(const Inst *sum) {
    Value *low = inst_arg(sum, 0), *high = inst_arg(sum, 1);
    const Inst *product = value_inst(low);
    bool matches = product && product->op == OP_PAIR_SMLA && low == &product->results[0] &&
                   high == &product->results[1] && value_has_one_use(low) &&
                   value_has_one_use(high) && product->block == sum->block &&
                   value_equals(inst_arg(product, 2), 0) && is_half(inst_arg(sum, 2));
    return matches ? product : NULL;
}

// The high word alone of a signed product, rounded or not, plus any high words.
static Value *high_product(Builder *b, const Inst *inst) {
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1);
    if (inst->op == OP_PAIR_SMUL)
        return build_binary(b, OP_SMULH, x, y);
    const Inst *product = inst->op == OP_PAIR_ADD ? rounded_product(inst) : NULL;
    if (product) {
        Value *high = build_binary(b, OP_SRMULH, inst_arg(product, 0), inst_arg(product, 1));
        high = build_binary(b, OP_ADD, high, inst_arg(product, 3));
        return build_binary(b, OP_ADD, high, inst_arg(inst, 3));
    }
    if (inst->op != OP_PAIR_SMLA)
        return NULL;
    bool rounds = is_half(inst_arg(inst, 2));
    if (!rounds && !value_equals(inst_arg(inst, 2), 0))
        return NULL;
    Value *high = build_binary(b, rounds ? OP_SRMULH : OP_SMULH, x, y);
    return build_binary(b, OP_ADD, high, inst_arg(inst, 3));
}

static bool fold_to_high_word(const Target *target, Builder *b, Inst *inst) {
    Value *high = target->dsp && !inst->results[0].uses ? high_product(b, inst) : NULL;
    if (high)
        value_replace_uses(&inst->results[1], high);
    return high != NULL;
}

bool fold_pair(const Target *target, Inst *inst) {
    Builder b = builder_before(inst);
    const Inst *source = value_inst(inst_arg(inst, 0));
    switch (inst->op) {
    case OP_PAIR_ADD:
    case OP_PAIR_SUB:
        return fold_numbers(inst) || fold_sum(&b, inst) || fold_to_high_word(target, &b, inst);
    case OP_PAIR_SMUL:
    case OP_PAIR_UMUL:
    case OP_PAIR_SMLA:
    case OP_PAIR_UMLA:
        return fold_numbers(inst) || fold_product(&b, inst) || fold_to_high_word(target, &b, inst);
    case OP_PAIR_SHL:
    case OP_PAIR_LSHR:
    case OP_PAIR_ASHR:
    case OP_PAIR_CMP: return fold_numbers(inst);
    case OP_F64_TO_PAIR:
        return source && source->op == OP_PAIR_TO_F64 &&
               give(inst, inst_arg(source, 0), inst_arg(source, 1));
    default: return false;
    }
}
