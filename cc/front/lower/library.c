// Turns calls of the C library into the IR's operations, where that is never slower.
#include "cc/front/lower/lowering.h"

enum { MAX_LIBRARY_ARGS = 3 };

static Op library_op(Builtin builtin) {
    switch (builtin) {
    case BUILTIN_MEMCPY: return OP_MEMCPY;
    case BUILTIN_MEMMOVE: return OP_MEMMOVE;
    case BUILTIN_MEMSET: return OP_MEMSET;
    case BUILTIN_ABS: return OP_ABS;
    case BUILTIN_FABS: return OP_FABS;
    case BUILTIN_SQRT: return OP_FSQRT;
    case BUILTIN_FMA: return OP_FMA;
    case BUILTIN_FMIN: return OP_FMIN;
    case BUILTIN_FMAX: return OP_FMAX;
    case BUILTIN_FLOOR: return OP_FFLOOR;
    case BUILTIN_CEIL: return OP_FCEIL;
    case BUILTIN_TRUNC: return OP_FCHOP;
    case BUILTIN_ROUND:
    case BUILTIN_LROUND: return OP_FROUND;
    case BUILTIN_RINT:
    case BUILTIN_LRINT: return OP_FNEAREST;
    default: return OP_NONE;
    }
}

// Whether the function being lowered is the one that is called, and will be emitted.
static bool is_own_definition(const Lowering *l, const Expr *callee) {
    return callee->kind == EXPR_ADDRESS && callee->a->kind == EXPR_DECL &&
           callee->a->decl->name == l->decl->name && !l->decl->is_inline_only;
}

// A memory operation may become a call again, which in the function's own definition would never
// end. The others can't, and a library is free to define `fabs` as `__builtin_fabs`.
static bool can_replace(const Lowering *l, const Expr *expr, Op op) {
    if (op_has(op, OP_HAS_ACCESS))
        return !is_own_definition(l, expr->call->callee);
    return op == OP_ABS || op == OP_FABS ||
           (ctype_size(expr->call->args[0]->type) * 8 <= l->ctx->target->float_bits &&
            !(l->decl->attrs & ATTR_GENERAL_REGS_ONLY));
}

// The pointer's type promises nothing: a packed sample may be read through any.
static uint32_t known_alignment(const Value *pointer) {
    if (pointer->kind == VALUE_SLOT)
        return pointer->slot->align;
    if (pointer->kind == VALUE_SYMBOL && pointer->symbol->kind == SYMBOL_DATA)
        return align_at(MAX(pointer->symbol->align, 1), (uint32_t)pointer->offset);
    const Inst *step = value_match(pointer, OP_PTR_ADD);
    if (step && value_is_number(inst_arg(step, 1)))
        return align_at(known_alignment(inst_arg(step, 0)), (uint32_t)inst_arg(step, 1)->bits);
    return 1;
}

static Value *build_memory_op(Lowering *l, Op op, Value *const *args) {
    uint32_t align = known_alignment(args[0]);
    if (op != OP_MEMSET)
        align = MIN(align, known_alignment(args[1]));
    build_op(&l->b, op, TYPE_VOID, args, 3)->access = place_access(plain_place(args[0], align));
    return args[0];
}

static Value *build_copysign(Lowering *l, Value *x, Value *y) {
    int64_t rest = (int64_t)low_bits(type_bits(x->type) - 1);
    Value *size = build_with_int(&l->b, OP_AND, value_to_bits(l, x), rest);
    Value *sign = build_with_int(&l->b, OP_AND, value_to_bits(l, y), ~rest);
    return value_from_bits(l, build_binary(&l->b, OP_OR, size, sign), x->type);
}

// The library still gets the negative numbers, for which it sets errno.
static Value *guard_square_root(Lowering *l, const Expr *expr, Value *x) {
    Block *negative = flow_new_block(l), *usual = flow_new_block(l), *join = flow_new_block(l);
    Value *is_negative = build_compare(&l->b, COND_FOLT, x, const_bits(l->func, x->type, 0));
    flow_branch(l, is_negative, negative, usual, HINT_UNLIKELY);
    flow_into(l, usual);
    flow_jump_with(l, join, scalar_operand(build_unary(&l->b, OP_FSQRT, x)));
    flow_into(l, negative);
    Operand arg = scalar_operand(x);
    flow_jump_with(l, join, build_evaluated_call(l, expr, &arg));
    flow_into(l, join);
    return block_add_param(join, x->type);
}

Value *lower_library_call(Lowering *l, const Expr *expr) {
    const CCall *call = expr->call;
    Op op = library_op(call->builtin);
    if (call->builtin != BUILTIN_COPYSIGN && (op == OP_NONE || !can_replace(l, expr, op)))
        return NULL;
    CHECK(call->count >= 1 && call->count <= MAX_LIBRARY_ARGS);
    Value *args[MAX_LIBRARY_ARGS] = {0};
    for (uint32_t i = 0; i < call->count; i++)
        args[i] = lower_scalar(l, call->args[i]);
    l->b.loc = expr->loc;
    if (call->builtin == BUILTIN_COPYSIGN)
        return build_copysign(l, args[0], args[1]);
    if (op_has(op, OP_HAS_ACCESS))
        return build_memory_op(l, op, args);
    if (op == OP_FSQRT && l->ctx->options.math_errno && !is_own_definition(l, call->callee))
        return guard_square_root(l, expr, args[0]);
    Inst *inst = build_op(&l->b, op, args[0]->type, args, call->count);
    inst->flags = op == OP_ABS ? 0 : l->float_flags;
    if (call->builtin == BUILTIN_LROUND || call->builtin == BUILTIN_LRINT)
        return build_convert(&l->b, OP_FPTOSI, TYPE_I32, inst_result(inst));
    return inst_result(inst);
}
