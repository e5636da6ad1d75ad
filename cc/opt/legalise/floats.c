// First, each float operation that the target lacks becomes a call or integer code. Floats without
// arithmetic are then only moved about, so their type is changed in place to an integer's.
#include <stdio.h>

#include "cc/opt/legalise/legaliser.h"

static bool is_soft(const Legaliser *l, Type type) {
    return is_soft_float(l->target, type);
}

static Type bits_type(Type type) {
    return type_like(type, type_int(type_bits(type)));
}

static bool is_lane_move(Op op) {
    return op == OP_SPLAT || op == OP_VECTOR || op == OP_INSERT || op == OP_EXTRACT;
}

bool float_is_illegal(const Target *target, const Inst *inst) {
    if (inst->arg_count == 0 || inst->result_count == 0)
        return false;
    Type from = inst_arg(inst, 0)->type, to = inst_result(inst)->type;
    bool any_soft = is_soft_float(target, from) || is_soft_float(target, to);
    if (is_lane_move(inst->op))
        return any_soft || is_soft_float(target, type_element(to));
    if (type_is_vector(to))
        return false;
    switch (inst->op) {
    case OP_FCMP: return any_soft || inst->cond == COND_FONE || inst->cond == COND_FUEQ;
    case OP_SITOFP:
    case OP_UITOFP: return any_soft || from != TYPE_I32;
    case OP_FPTOSI:
    case OP_FPTOUI: return any_soft || to != TYPE_I32;
    case OP_FPEXT:
    case OP_FPTRUNC: return any_soft;
    default: return any_soft && op_table[inst->op].shape == SHAPE_FLOAT;
    }
}

static const char *letter_of(Type type) {
    return type == TYPE_F16 ? "h" : type == TYPE_F32 ? "f" : "d";
}

// The three parts make up the helper's name. libgcc has those for halves under GNU names only.
static Value *call_helper(Legaliser *l, const char *const parts[3], Type result, Value *x,
                          Value *y) {
    char name[32];
    bool is_half = parts[0][0] == 'h' || parts[2][0] == 'h';
    snprintf(name, sizeof name, is_half ? "__gnu_%s%s%s_ieee" : "__aeabi_%s%s%s", parts[0],
             parts[1], parts[2]);
    return inst_result(emit_library_call(l, name, (Value *[]){x, y}, y ? 2 : 1, result, 1));
}

static Value *change_format(Legaliser *l, Type to, Value *x) {
    Type from = x->type;
    if (from == to || (!is_soft(l, from) && !is_soft(l, to)))
        return emit_convert(l, to > from ? OP_FPEXT : OP_FPTRUNC, to, x);
    if (from == TYPE_F16 && to == TYPE_F64)
        return change_format(l, to, change_format(l, TYPE_F32, x));
    const char *parts[] = {letter_of(from), "2", letter_of(to)};
    // To the helpers a half is an `unsigned short`.
    if (from == TYPE_F16)
        x = emit_resize(l, TYPE_I32, emit_convert(l, OP_BITCAST, TYPE_I16, x), false);
    if (to != TYPE_F16)
        return call_helper(l, parts, to, x, NULL);
    Value *word = call_helper(l, parts, TYPE_I32, x, NULL);
    return emit_convert(l, OP_BITCAST, to, emit_resize(l, TYPE_I16, word, false));
}

static Value *widen_half(Legaliser *l, Value *x) {
    return change_format(l, MAX(x->type, TYPE_F32), x);
}

// An integer that a single must round is too large for a half anyway.
static Value *from_integer(Legaliser *l, Op op, Type to, Value *x) {
    bool is_signed = op == OP_SITOFP;
    x = emit_resize(l, MAX(x->type, TYPE_I32), x, is_signed);
    if (x->type == TYPE_I32 && !is_soft(l, to))
        return emit_convert(l, op, to, x);
    Type via = MAX(to, TYPE_F32);
    const char *parts[] = {is_signed ? "" : "u", x->type == TYPE_I32 ? "i2" : "l2", letter_of(via)};
    return change_format(l, to, call_helper(l, parts, via, x, NULL));
}

static Value *to_integer(Legaliser *l, Op op, Type to, Value *x) {
    Type via = MAX(to, TYPE_I32);
    if (via == TYPE_I32 && !is_soft(l, x->type))
        return emit_resize(l, to, emit_convert(l, op, via, x), false);
    x = widen_half(l, x);
    const char *parts[] = {letter_of(x->type), op == OP_FPTOSI ? "2" : "2u",
                           via == TYPE_I32 ? "iz" : "lz"};
    return emit_resize(l, to, call_helper(l, parts, via, x, NULL), false);
}

static Value *compare(Legaliser *l, Cond cond, Value *x, Value *y) {
    static const char tests[][3] = {
        [WHEN_LESS] = "lt",
        [WHEN_EQUAL] = "eq",
        [WHEN_LESS | WHEN_EQUAL] = "le",
        [WHEN_GREATER] = "gt",
        [WHEN_GREATER | WHEN_EQUAL] = "ge",
        [WHEN_UNORDERED] = "un",
    };
    if (cond == COND_FONE || cond == COND_FUEQ) {
        bool is_unequal = cond == COND_FONE;
        Value *first = compare(l, is_unequal ? COND_FOLT : COND_FUNO, x, y);
        return emit(l, OP_OR, first, compare(l, is_unequal ? COND_FOGT : COND_FOEQ, x, y));
    }
    if (!is_soft(l, x->type))
        return build_compare(&l->b, cond, x, y);
    bool inverts = cond == COND_FORD || (cond != COND_FUNO && (cond & WHEN_UNORDERED));
    unsigned outcomes = (inverts ? cond_invert(cond) : cond) ^ (unsigned)COND_IS_FLOAT;
    const char *parts[] = {letter_of(x->type), "cmp", tests[outcomes]};
    return emit_compare_with(l, inverts ? COND_EQ : COND_NE, call_helper(l, parts, TYPE_I32, x, y),
                             0);
}

const char *libm_name(Op op) {
    switch (op) {
    case OP_FMA: return "fma";
    case OP_FSQRT: return "sqrt";
    case OP_FMIN: return "fmin";
    case OP_FMAX: return "fmax";
    case OP_FFLOOR: return "floor";
    case OP_FCEIL: return "ceil";
    case OP_FCHOP: return "trunc";
    case OP_FROUND: return "round";
    case OP_FNEAREST: return "rint";
    default: return NULL;
    }
}

// Halves are worked in a format that is wide enough for the second rounding to do no harm.
static Value *calculate(Legaliser *l, const Inst *inst) {
    Type type = inst_result(inst)->type;
    Type via = type != TYPE_F16 ? type : inst->op == OP_FMA ? TYPE_F64 : TYPE_F32;
    Value *args[3] = {0}, *result;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        args[i] = change_format(l, via, inst_arg(inst, i));
    if (libm_name(inst->op)) {
        char name[16];
        snprintf(name, sizeof name, "%s%s", libm_name(inst->op), via == TYPE_F32 ? "f" : "");
        result = inst_result(emit_library_call(l, name, args, inst->arg_count, via, 1));
    } else {
        const char *parts[] = {letter_of(via), op_table[inst->op].text + 1, ""};
        result = call_helper(l, parts, via, args[0], args[1]);
    }
    return change_format(l, type, result);
}

static Value *change_sign(Legaliser *l, Op op, Value *x) {
    Value *bits = emit_convert(l, OP_BITCAST, bits_type(x->type), x);
    int64_t magnitude = (int64_t)low_bits(type_bits(x->type) - 1);
    bits = op == OP_FNEG ? emit_with(l, OP_XOR, bits, ~magnitude)
                         : emit_with(l, OP_AND, bits, magnitude);
    return emit_convert(l, OP_BITCAST, x->type, bits);
}

static Value *move_lanes_as_bits(Legaliser *l, const Inst *inst) {
    Value *args[MAX_LANES];
    for (uint32_t i = 0; i < inst->arg_count; i++)
        args[i] =
            emit_convert(l, OP_BITCAST, bits_type(inst_arg(inst, i)->type), inst_arg(inst, i));
    Type type = inst_result(inst)->type;
    Inst *moved = build_op(&l->b, inst->op, bits_type(type), args, inst->arg_count);
    return emit_convert(l, OP_BITCAST, type, inst_result(moved));
}

static Value *rewrite(Legaliser *l, const Inst *inst) {
    Value *x = inst_arg(inst, 0);
    Type type = inst_result(inst)->type;
    switch (inst->op) {
    case OP_FNEG:
    case OP_FABS: return change_sign(l, inst->op, x);
    case OP_FPEXT:
    case OP_FPTRUNC: return change_format(l, type, x);
    case OP_SITOFP:
    case OP_UITOFP: return from_integer(l, inst->op, type, x);
    case OP_FPTOSI:
    case OP_FPTOUI: return to_integer(l, inst->op, type, x);
    case OP_FCMP:
        if (!is_soft(l, x->type))
            return compare(l, inst->cond, x, inst_arg(inst, 1));
        x = widen_half(l, x);
        return compare(l, inst->cond, x, widen_half(l, inst_arg(inst, 1)));
    default: return is_lane_move(inst->op) ? move_lanes_as_bits(l, inst) : calculate(l, inst);
    }
}

static void retype_value(const Legaliser *l, Value *value) {
    if (is_soft(l, value->type))
        value->type = bits_type(value->type);
}

static void retype_use(Legaliser *l, Use *use) {
    Value *value = use->value;
    if (!value_is_constant(value))
        retype_value(l, value);
    else if (is_soft(l, value->type))
        use_set(use, value_is_number(value)
                         ? const_bits(l->func, bits_type(value->type), value->bits)
                         : const_undef(l->func, bits_type(value->type)));
}

static const Signature *retype_signature(Legaliser *l, const Signature *signature) {
    for (unsigned type = TYPE_F16; type <= TYPE_F64; type++)
        if (is_soft(l, (Type)type))
            signature = signature_retyped(l, signature, (Type)type, bits_type((Type)type));
    return signature;
}

static void retype_block(Legaliser *l, Block *block) {
    for (uint32_t i = 0; i < block->params.count; i++)
        retype_value(l, block->params.items[i]);
    FOR_INSTS(inst, block) {
        for (uint32_t i = 0; i < inst->arg_count; i++)
            retype_use(l, &inst->args[i]);
        for (uint32_t i = 0; i < inst->result_count; i++)
            retype_value(l, &inst->results[i]);
        if (inst->op == OP_CALL)
            inst->signature = retype_signature(l, inst->signature);
        if (inst->op == OP_BITCAST && inst_arg(inst, 0)->type == inst_result(inst)->type)
            inst_replace(inst, inst_arg(inst, 0));
    }
    for (uint32_t i = 0; i < block->succs.count; i++)
        for (uint32_t j = 0; j < block->succs.items[i]->args.count; j++)
            retype_use(l, &block->succs.items[i]->args.items[j]);
}

void legalise_floats(Legaliser *l) {
    FOR_BLOCKS(block, l->func) {
        FOR_INSTS(inst, block) {
            if (float_is_illegal(l->target, inst)) {
                l->b = builder_before(inst);
                inst_replace(inst, rewrite(l, inst));
            }
        }
    }
    l->func->signature = retype_signature(l, l->func->signature);
    for (uint32_t i = 0; i < l->order.count; i++)
        retype_block(l, l->order.items[i]);
}
