// Builds the instructions of an expansion. Folding here lets one general formula serve for constant
// counts and known words too, even at -O0.
#include <string.h>

#include "cc/ir/eval.h"
#include "cc/opt/legalise/legaliser.h"

enum { MAX_LIBRARY_VALUES = 4 };

static Value *fold(Legaliser *l, EvalOp op, const Value *x, const Value *y) {
    uint64_t bits;
    if (!value_is_number(x) || !value_is_number(y) ||
        eval_lane(op, (uint64_t[]){x->bits, y->bits}, &bits) != EVAL_OK)
        return NULL;
    return const_bits(l->func, op.type, bits);
}

static Value *identity(Op op, Value *x, Value *y) {
    bool is_zero = value_equals(y, 0), is_ones = value_equals(y, -1);
    switch (op) {
    case OP_ADD:
    case OP_SUB:
    case OP_XOR: return is_zero ? x : NULL;
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR: return is_zero || value_equals(x, 0) ? x : NULL;
    case OP_OR: return is_zero ? x : is_ones ? y : NULL;
    case OP_AND: return is_zero ? y : is_ones ? x : NULL;
    case OP_MUL: return is_zero ? y : value_equals(y, 1) ? x : NULL;
    default: return NULL;
    }
}

Value *emit(Legaliser *l, Op op, Value *x, Value *y) {
    Value *known = fold(l, (EvalOp){.op = op, .type = x->type, .arg_type = x->type}, x, y);
    if (known)
        return known;
    if (value_is_number(x) && op_has(op, OP_IS_COMMUTATIVE) && !value_is_number(y))
        return emit(l, op, y, x);
    known = identity(op, x, y);
    return known ? known : build_binary(&l->b, op, x, y);
}

Value *emit_with(Legaliser *l, Op op, Value *x, int64_t y) {
    return emit(l, op, x, const_int(l->func, x->type, y));
}

Value *emit_convert(Legaliser *l, Op op, Type type, Value *x) {
    if (x->type == type)
        return x;
    Value *known = fold(l, (EvalOp){.op = op, .type = type, .arg_type = x->type}, x, x);
    return known ? known : build_convert(&l->b, op, type, x);
}

Value *emit_resize(Legaliser *l, Type type, Value *x, bool is_signed) {
    Op widen = is_signed ? OP_SEXT : OP_ZEXT;
    return emit_convert(l, type_bits(type) < type_bits(x->type) ? OP_TRUNC : widen, type, x);
}

Value *emit_compare(Legaliser *l, Cond cond, Value *x, Value *y) {
    Value *known = fold(l, (EvalOp){OP_ICMP, 0, cond, TYPE_I1, x->type}, x, y);
    return known ? known : build_compare(&l->b, cond, x, y);
}

Value *emit_compare_with(Legaliser *l, Cond cond, Value *x, int64_t y) {
    return emit_compare(l, cond, x, const_int(l->func, x->type, y));
}

Value *emit_select(Legaliser *l, Value *condition, Value *if_true, Value *if_false) {
    if (value_is_number(condition) || if_true == if_false)
        return value_equals(condition, 0) ? if_false : if_true;
    return build_select(&l->b, condition, if_true, if_false);
}

Inst *emit_library_call(Legaliser *l, const char *name, Value *const *args, uint32_t arg_count,
                        Type result, uint32_t result_count) {
    CHECK(arg_count <= MAX_LIBRARY_VALUES && result_count <= MAX_LIBRARY_VALUES);
    Unit *unit = l->func->unit;
    bool is_helper = strncmp(name, "__", 2) == 0;
    AbiValue *values = NEW_ARRAY(unit->arena, AbiValue, arg_count + result_count);
    for (uint32_t i = 0; i < arg_count + result_count; i++) {
        Type type = values[i].type = i < arg_count ? args[i]->type : result;
        values[i].in_fp_registers = !is_helper && l->target->hard_float_abi && type_is_float(type);
    }
    Signature *signature = NEW(unit->arena, Signature);
    *signature =
        (Signature){values, values + arg_count, arg_count, result_count, .is_variadic = false};
    Symbol *symbol = unit_symbol(unit, name_of(l->ctx->names, name), SYMBOL_FUNCTION);
    symbol->flags |= is_helper ? SYMBOL_CONST : 0;
    return build_call(&l->b, signature, const_symbol(l->func, symbol, 0), args);
}

MemAccess access_at(MemAccess whole, uint32_t offset) {
    whole.align = (uint8_t)(1U << trailing_zeros(whole.align | offset));
    return whole;
}

static const AbiValue *retyped(Legaliser *l, const AbiValue *old, uint32_t *count, Type from,
                               Type to) {
    uint32_t matches = 0, old_count = *count;
    for (uint32_t i = 0; i < old_count; i++)
        matches += old[i].type == from;
    if (matches == 0)
        return old;
    AbiValue *values = NEW_ARRAY(l->func->unit->arena, AbiValue, old_count + matches);
    *count = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        AbiValue *value = &values[(*count)++];
        *value = old[i];
        value->type = old[i].type == from ? to : old[i].type;
        if (old[i].type == from && from == TYPE_I64) {
            value->align8 = !value->continues;
            values[(*count)++] = (AbiValue){
                .type = to, .in_fp_registers = value->in_fp_registers, .continues = true};
        }
    }
    return values;
}

const Signature *signature_retyped(Legaliser *l, const Signature *signature, Type from, Type to) {
    Signature copy = *signature;
    copy.params = retyped(l, copy.params, &copy.param_count, from, to);
    copy.results = retyped(l, copy.results, &copy.result_count, from, to);
    if (copy.params == signature->params && copy.results == signature->results)
        return signature;
    return arena_copy(l->func->unit->arena, &copy, sizeof copy);
}
