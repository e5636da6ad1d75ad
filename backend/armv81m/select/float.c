// Selection of scalar floating point. Halves and singles are in S registers, doubles in D.
#include "backend/armv81m/select/selector.h"

typedef struct {
    InstKind s, d;
} FloatRows;

#define ROWS(name) ((FloatRows){INST_##name##_S, INST_##name##_D})

static unsigned size_of(Type type) {
    return trailing_zeros(type_bytes(type));
}

static InstKind row_for(FloatRows rows, Type type) {
    return type == TYPE_F64 ? rows.d : rows.s;
}

static MInst *sized(MInst *inst, Type type) {
    inst->size = (uint8_t)size_of(type);
    return inst;
}

static void emit_float(Selector *s, FloatRows rows, Reg result, Value *const *inputs,
                       uint32_t count) {
    Type type = inputs[0]->type;
    sized(emit_row(s, row_for(rows, type), result, inputs, count, NULL, 0), type);
}

void emit_float_constant(Selector *s, Reg result, const Value *number) {
    InstKind move = row_for(ROWS(VMOV_IMM), number->type);
    if (inst_accepts_immediate(move, size_of(number->type), 1, (int64_t)number->bits))
        sized(MIR(&s->b, move, mo_def(result), mo_imm((int64_t)number->bits)), number->type);
    else
        MIR(&s->b, row_for(ROWS(VLDR_LIT), number->type), mo_def(result),
            mo_literal(s->func, number->bits, number->type == TYPE_F64 ? 8 : 4));
}

static ArmCond float_cond(Cond cond) {
    switch (cond) {
    case COND_FOEQ: return ARM_EQ;
    case COND_FOGT: return ARM_GT;
    case COND_FOGE: return ARM_GE;
    case COND_FOLT: return ARM_MI;
    case COND_FOLE: return ARM_LS;
    case COND_FORD: return ARM_VC;
    case COND_FONE:
    case COND_FUEQ: internal_error("fcmp %s is not legal", cond_text(cond));
    default: return arm_cond_invert(float_cond(cond_invert(cond)));
    }
}

ArmCond emit_float_compare(Selector *s, const Inst *compare) {
    Value *x = inst_arg(compare, 0), *y = inst_arg(compare, 1);
    Cond cond = compare->cond;
    Cond ordered = cond & WHEN_UNORDERED ? cond_invert(cond) : cond;
    if (value_equals(y, 0)) {
        emit_float(s, ROWS(VCMP_ZERO), REG_NONE, VALUES(x));
    } else if (ordered == COND_FOLT || ordered == COND_FOLE) {
        // VSEL knows only the conditions that face the other way.
        emit_float(s, ROWS(VCMP), REG_NONE, VALUES(y, x));
        cond = cond_swap(cond);
    } else {
        emit_float(s, ROWS(VCMP), REG_NONE, VALUES(x, y));
    }
    mir_build(&s->b, INST_VMRS_FLAGS, NULL, 0);
    return float_cond(cond);
}

static bool strip_negation(Value **value) {
    const Inst *negation = value_match(*value, OP_FNEG);
    if (negation)
        *value = inst_arg(negation, 0);
    return negation != NULL;
}

static void select_fused(Selector *s, Reg result, const Inst *inst) {
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1), *addend = inst_arg(inst, 2);
    bool subtracts = strip_negation(&x);
    subtracts ^= strip_negation(&y);
    bool negates = value_has_one_use(addend) && strip_negation(&addend);
    FloatRows rows =
        negates ? (subtracts ? ROWS(VFNMA) : ROWS(VFNMS)) : (subtracts ? ROWS(VFMS) : ROWS(VFMA));
    emit_float(s, rows, result, VALUES(addend, x, y));
}

static void select_negate(Selector *s, Reg result, Value *x) {
    const Inst *product = foldable(s, x, OP_FMUL);
    if (product)
        emit_float(s, ROWS(VNMUL), result, VALUES(inst_arg(product, 0), inst_arg(product, 1)));
    else
        emit_float(s, ROWS(VNEG), result, VALUES(x));
}

static InstKind resize_row(Type from, Type to) {
    if (from == TYPE_F16)
        return to == TYPE_F32 ? INST_VCVTB_F32_F16 : INST_VCVTB_F64_F16;
    if (from == TYPE_F32)
        return to == TYPE_F16 ? INST_VCVTB_F16_F32 : INST_VCVT_F64_F32;
    return to == TYPE_F16 ? INST_VCVTB_F16_F64 : INST_VCVT_F32_F64;
}

static void select_from_integer(Selector *s, Reg result, const Inst *inst) {
    Type type = inst_result(inst)->type;
    Reg bits = temp_reg(s, CLASS_S);
    emit_copy(s, bits, select_reg(s, inst_arg(inst, 0)));
    sized(MIR(&s->b, row_for(ROWS(VCVT_FROM_INT), type), mo_def(result), mo_use(bits)), type)
        ->is_unsigned = inst->op == OP_UITOFP;
}

static void select_to_integer(Selector *s, Reg result, const Inst *inst) {
    Value *x = inst_arg(inst, 0);
    Reg bits = temp_reg(s, CLASS_S);
    sized(EMIT(s, row_for(ROWS(VCVT_TO_INT), x->type), bits, x), x->type)->is_unsigned =
        inst->op == OP_FPTOUI;
    emit_copy(s, result, bits);
}

static FloatRows plain_rows(Op op) {
    switch (op) {
    case OP_FADD: return ROWS(VADD);
    case OP_FSUB: return ROWS(VSUB);
    case OP_FMUL: return ROWS(VMUL);
    case OP_FDIV: return ROWS(VDIV);
    case OP_FABS: return ROWS(VABS);
    case OP_FSQRT: return ROWS(VSQRT);
    case OP_FMIN: return ROWS(VMINNM);
    case OP_FMAX: return ROWS(VMAXNM);
    case OP_FFLOOR: return ROWS(VRINTM);
    case OP_FCEIL: return ROWS(VRINTP);
    case OP_FCHOP: return ROWS(VRINTZ);
    case OP_FROUND: return ROWS(VRINTA);
    case OP_FNEAREST: return ROWS(VRINTX);
    default: internal_error("no instruction for '%s'", op_table[op].text);
    }
}

void select_float(Selector *s, Inst *inst) {
    Reg result = result_reg(s, inst_result(inst));
    Value *args[] = {inst_arg(inst, 0), inst_arg(inst, inst->arg_count - 1)};
    switch (inst->op) {
    case OP_FMA: select_fused(s, result, inst); break;
    case OP_FNEG: select_negate(s, result, args[0]); break;
    case OP_FPEXT:
    case OP_FPTRUNC:
        EMIT(s, resize_row(args[0]->type, inst_result(inst)->type), result, args[0]);
        break;
    case OP_SITOFP:
    case OP_UITOFP: select_from_integer(s, result, inst); break;
    case OP_FPTOSI:
    case OP_FPTOUI: select_to_integer(s, result, inst); break;
    case OP_BITCAST: emit_copy(s, result, select_reg(s, args[0])); break;
    case OP_PAIR_TO_F64: EMIT(s, INST_VMOV_D_RR, result, args[0], args[1]); break;
    case OP_F64_TO_PAIR: {
        Reg high = result_reg(s, &inst->results[1]);
        MIR(&s->b, INST_VMOV_RR_D, mo_def(result), mo_def(high), use_of(s, args[0]));
        break;
    }
    default: emit_float(s, plain_rows(inst->op), result, args, inst->arg_count);
    }
}
