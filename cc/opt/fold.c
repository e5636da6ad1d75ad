// Constant folding, and the simplifications that don't suit the rule language.
#include "cc/opt/fold.h"

#include "cc/analysis/poison.h"
#include "cc/ir/eval.h"
#include "cc/opt/interval_test.h"

static Value *fold_numbers(Inst *inst) {
    uint64_t args[3], result;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        if (!value_is_number(inst_arg(inst, i)))
            return NULL;
        args[i] = inst_arg(inst, i)->bits;
    }
    // Poison may become anything, and the machine's own result is the least surprising. A division
    // by zero is left to happen.
    if (eval_lane(eval_op_of(inst), args, &result) == EVAL_UNDEFINED)
        return NULL;
    return const_bits(inst->block->func, inst_result(inst)->type, result);
}

// An undefined operand may be any number, so zero will do, and then the rules apply.
static Value *fold_undefined(Inst *inst) {
    Func *func = inst->block->func;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        Value *arg = inst_arg(inst, i);
        if (arg->kind != VALUE_UNDEF)
            continue;
        if (inst->op == OP_SELECT && i > 0 && may_stand_for_undef(inst_arg(inst, 3 - i)))
            return inst_arg(inst, 3 - i);
        if (inst->op == OP_TRUNC || inst->op == OP_BITCAST || inst->op == OP_INTTOPTR)
            return const_undef(func, inst_result(inst)->type);
        inst_set_arg(inst, i, const_bits(func, arg->type, 0));
    }
    return NULL;
}

static void put_constant_right(Inst *inst) {
    bool compares = inst->op == OP_ICMP || inst->op == OP_FCMP;
    if (!compares && !op_has(inst->op, OP_IS_COMMUTATIVE))
        return;
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1);
    if (!value_is_constant(x) || (value_is_constant(y) && !value_is_number(x)) ||
        value_is_number(y))
        return;
    inst_set_arg(inst, 0, y);
    inst_set_arg(inst, 1, x);
    if (compares)
        inst->cond = cond_swap(inst->cond);
}

static Value *fold_offset(Inst *inst) {
    const Value *base = inst_arg(inst, 0), *offset = inst_arg(inst, 1);
    if (!value_is_number(offset))
        return NULL;
    if (value_is_number(base))
        return const_bits(inst->block->func, TYPE_PTR, base->bits + offset->bits);
    if (base->kind != VALUE_SYMBOL || (base->symbol->flags & SYMBOL_THREAD_LOCAL))
        return NULL;
    return const_symbol(inst->block->func, base->symbol,
                        (int32_t)((uint32_t)base->offset + (uint32_t)offset->bits));
}

// Only an address strictly inside an object is sure to differ from those of other objects.
static bool is_inside_own_object(const Value *address) {
    if (address->kind != VALUE_SYMBOL)
        return address->kind == VALUE_SLOT && address->slot->size > 0;
    const Symbol *symbol = address->symbol;
    return symbol_is_final(symbol) && !symbol->alias_of && !(symbol->flags & SYMBOL_STRING) &&
           (address->offset == 0 ? symbol->kind == SYMBOL_FUNCTION || symbol->size > 0
                                 : (uint32_t)address->offset < symbol->size);
}

static Truth compare_addresses(Cond cond, const Value *x, const Value *y) {
    if (x->kind == VALUE_SYMBOL && y->kind == VALUE_SYMBOL && x->symbol == y->symbol)
        return eval_compare(cond_is_equality(cond) ? cond : (Cond)(cond | COND_IS_SIGNED), 32,
                            (uint32_t)x->offset, (uint32_t)y->offset);
    if (x != y && cond_is_equality(cond) && is_inside_own_object(x) && is_inside_own_object(y))
        return cond == COND_NE;
    return UNKNOWN;
}

static Value *fold_compare(const Rewriter *r, Inst *inst) {
    const Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1);
    Truth truth = compare_addresses(inst->cond, x, y);
    if (truth == UNKNOWN)
        truth =
            range_decide(inst->cond, x, y, r->use_conditions ? inst->block : NULL, r->range_budget);
    return truth == UNKNOWN ? NULL : const_bits(inst->block->func, TYPE_I1, truth);
}

static Value *fold_distance(Inst *inst) {
    const Inst *to = value_match(inst_arg(inst, 0), OP_PTRTOINT);
    const Inst *from = to ? value_match(inst_arg(inst, 1), OP_PTRTOINT) : NULL;
    const Value *x = from ? inst_arg(to, 0) : NULL, *y = from ? inst_arg(from, 0) : NULL;
    if (!from || x->kind != VALUE_SYMBOL || y->kind != VALUE_SYMBOL || x->symbol != y->symbol)
        return NULL;
    return const_int(inst->block->func, TYPE_I32, (int64_t)x->offset - y->offset);
}

// Two tests of one value, joined by `and`, `or` or a `select` that does the same.
static Value *fold_intervals(Inst *inst) {
    bool is_or = inst->op == OP_OR;
    const Value *other = inst_arg(inst, 1);
    if (inst->op == OP_SELECT) {
        is_or = value_equals(other, 1);
        if (!is_or && !value_equals(inst_arg(inst, 2), 0))
            return NULL;
        other = inst_arg(inst, 1 + is_or);
    }
    Interval a, b, both;
    if (!interval_of(inst_arg(inst, 0), is_or, &a) || !interval_of(other, is_or, &b) ||
        !interval_union(a, b, &both))
        return NULL;
    Builder builder = builder_before(inst);
    return interval_build_test(&builder, both, is_or);
}

static Value *fold_special(const Rewriter *r, Inst *inst) {
    bool is_bool = inst_result(inst)->type == TYPE_I1;
    switch (inst->op) {
    case OP_PTR_ADD: return fold_offset(inst);
    case OP_ICMP: return fold_compare(r, inst);
    case OP_SUB: return fold_distance(inst);
    case OP_FREEZE: return value_is_constant(inst_arg(inst, 0)) ? inst_arg(inst, 0) : NULL;
    case OP_AND:
    case OP_OR: return is_bool ? fold_intervals(inst) : NULL;
    case OP_SELECT:
        if (value_is_number(inst_arg(inst, 0)))
            return inst_arg(inst, inst_arg(inst, 0)->bits ? 1 : 2);
        return is_bool ? fold_intervals(inst) : NULL;
    default: return NULL;
    }
}

Value *fold_inst(Rewriter *r, Inst *inst) {
    if (inst->op == OP_IS_CONSTANT && value_is_number(inst_arg(inst, 0)))
        return const_int(inst->block->func, TYPE_I32, 1);
    if (inst->op == OP_LOAD && !inst->access.is_volatile)
        return fold_load(inst->block->func, inst_result(inst)->type, inst_arg(inst, 0));
    Value *value = fold_vector(inst, r->is_late);
    if (value || (!op_has(inst->op, OP_IS_LANEWISE) && inst->op != OP_PTR_ADD) ||
        type_is_vector(inst_result(inst)->type))
        return value;
    value = fold_undefined(inst);
    if (!value && inst->op != OP_PTR_ADD)
        value = fold_numbers(inst);
    if (value)
        return value;
    put_constant_right(inst);
    value = fold_special(r, inst);
    return value ? value : rules_rewrite(&simplify_rules, r, inst);
}
