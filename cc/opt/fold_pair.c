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

bool fold_pair(Inst *inst) {
    Builder b = builder_before(inst);
    const Inst *source = value_inst(inst_arg(inst, 0));
    switch (inst->op) {
    case OP_PAIR_ADD:
    case OP_PAIR_SUB: return fold_numbers(inst) || fold_sum(&b, inst);
    case OP_PAIR_SMUL:
    case OP_PAIR_UMUL:
    case OP_PAIR_SMLA:
    case OP_PAIR_UMLA: return fold_numbers(inst) || fold_product(&b, inst);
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
