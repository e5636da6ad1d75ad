// Selection of vector conversions. A narrow vector lives in the bottom halves of wider lanes, so
// widening and narrowing use the bottom forms, with a neighbouring shift folded in.
#include "backend/armv81m/select/vector.h"

static MInst *emit_mask_extension(Selector *s, Reg result, const Inst *inst) {
    unsigned size = lane_size(inst_result(inst)->type);
    Reg on = splat_constant(s, size, inst->op == OP_SEXT ? low_bits(8U << size) : 1);
    Reg off = splat_constant(s, size, 0), mask = emit_mask_reg(s, inst_arg(inst, 0));
    return MIR(&s->b, INST_VPSEL, mo_def(result), mo_use(on), mo_use(off), mo_use(mask));
}

static MInst *emit_extension(Selector *s, Reg result, const Inst *inst) {
    Value *x = inst_arg(inst, 0);
    if (type_is_mask(x->type))
        return emit_mask_extension(s, result, inst);
    unsigned size = element_size(x->type);
    bool is_unsigned = inst->op == OP_ZEXT;
    Reg source = select_reg(s, x);
    if (element_size(inst_result(inst)->type) == size + 2) {
        if (is_unsigned)
            return MIR(&s->b, INST_VAND, mo_def(result), mo_use(source),
                       mo_use(splat_constant(s, 2, UINT8_MAX)));
        Reg halfway = temp_vector(s);
        with_size(MIR(&s->b, INST_VMOVLB, mo_def(halfway), mo_use(source)), size++, false);
        source = halfway;
    }
    return with_size(MIR(&s->b, INST_VMOVLB, mo_def(result), mo_use(source)), size, is_unsigned);
}

// An extension to twice the width that takes an instruction, or NULL.
static const Inst *match_doubling(const Selector *s, Value *value) {
    const Inst *inst = repeatable(s, value, OP_SEXT);
    inst = inst ? inst : repeatable(s, value, OP_ZEXT);
    bool doubles = inst && 2 * type_bits(inst_arg(inst, 0)->type) == type_bits(value->type);
    return doubles && !vector_cast_is_free(inst) ? inst : NULL;
}

MInst *try_widening_shift(Selector *s, Reg result, const Inst *shift) {
    const Inst *extension = match_doubling(s, inst_arg(shift, 0));
    const Value *count = inst_arg(shift, 1);
    unsigned half = type_bits(count->type) / 2;
    if (!extension || !value_is_number(count) || count->bits == 0 || count->bits > half)
        return NULL;
    Value *x = inst_arg(extension, 0);
    MInst *made = count->bits == half
                      ? EMIT(s, INST_VSHLLB_MAX, result, x)
                      : emit_with_imm(s, INST_VSHLLB, result, x, (int64_t)count->bits);
    return with_size(made, element_size(x->type), extension->op == OP_ZEXT);
}

// A right shift by a constant that a narrowing instruction can make, or NULL.
static const Inst *match_narrowing_shift(const Selector *s, Value *value, Op op) {
    const Inst *shift = foldable(s, value, op);
    const Value *count = shift ? inst_arg(shift, 1) : NULL;
    bool fits = count && value_is_number(count) && count->bits >= 1 &&
                count->bits <= type_bits(value->type) / 2;
    return fits ? shift : NULL;
}

static bool is_saturating(Op op) {
    return op == OP_STRUNC_SAT || op == OP_UTRUNC_SAT || op == OP_SUTRUNC_SAT;
}

// Writes the bottom or top halves of the lanes, and takes the others from `rest`.
static MInst *emit_saturation(Selector *s, Reg result, Reg rest, const Inst *inst, bool is_top) {
    // By half; by whether it is from signed to unsigned; then plain, shifting and rounding.
    static const InstKind rows[2][2][3] = {
        {{INST_VQMOVNB, INST_VQSHRNB, INST_VQRSHRNB},
         {INST_VQMOVUNB, INST_VQSHRUNB, INST_VQRSHRUNB}},
        {{INST_VQMOVNT, INST_VQSHRNT, INST_VQRSHRNT},
         {INST_VQMOVUNT, INST_VQSHRUNT, INST_VQRSHRUNT}},
    };
    const InstKind *forms = rows[is_top][inst->op == OP_SUTRUNC_SAT];
    Value *x = inst_arg(inst, 0);
    if (type_bits(x->type) != 2 * type_bits(inst_result(inst)->type))
        no_vector_instruction(inst);
    bool is_unsigned = inst->op == OP_UTRUNC_SAT;
    const Inst *rounding = match_narrowing_shift(s, x, is_unsigned ? OP_URSHR : OP_SRSHR);
    const Inst *shift =
        rounding ? rounding : match_narrowing_shift(s, x, is_unsigned ? OP_LSHR : OP_ASHR);
    MInst *made =
        shift ? MIR(&s->b, forms[rounding ? 2 : 1], mo_def(result), mo_use(rest),
                    use_of(s, inst_arg(shift, 0)), mo_imm((int64_t)inst_arg(shift, 1)->bits))
              : MIR(&s->b, forms[0], mo_def(result), mo_use(rest), use_of(s, x));
    return with_size(made, element_size(x->type), is_unsigned);
}

// What gives the value's bottom halves, when its top halves are of no interest.
static Value *bottom_halves(const Selector *s, Value *value) {
    const Inst *extension = match_doubling(s, value);
    return extension ? inst_arg(extension, 0) : value;
}

// An insertion at half the width joins two vectors' bottom halves.
MInst *try_narrowing_insert(Selector *s, Reg result, const Inst *insert) {
    Type type = inst_result(insert)->type;
    unsigned half = type_bits(type) / 2;
    if (half < 8 || !value_equals(inst_arg(insert, 2), half))
        return NULL;
    Reg bottom = select_reg(s, bottom_halves(s, inst_arg(insert, 0)));
    Value *top = bottom_halves(s, inst_arg(insert, 1));
    const Inst *maker = value_has_one_use(inst_arg(insert, 1)) ? value_inst(top) : NULL;
    if (maker && top->type != type && is_saturating(maker->op) && foldable(s, top, maker->op))
        return emit_saturation(s, result, bottom, maker, true);
    InstKind row = INST_VSLI;
    int64_t amount = half;
    if (maker && top->type == type &&
        (maker->op == OP_LSHR || maker->op == OP_ASHR || maker->op == OP_SRSHR ||
         maker->op == OP_URSHR) &&
        match_narrowing_shift(s, top, maker->op)) {
        row = maker->op == OP_LSHR || maker->op == OP_ASHR ? INST_VSHRNT : INST_VRSHRNT;
        amount = (int64_t)inst_arg(maker, 1)->bits;
        top = inst_arg(maker, 0);
    }
    return with_size(
        MIR(&s->b, row, mo_def(result), mo_use(bottom), use_of(s, top), mo_imm(amount)),
        element_size(type), false);
}

// k, if `value` is the float constant 2^k; else 0.
static int exponent_of(const Value *value) {
    unsigned fraction_bits = type_bits(value->type) == 16 ? 10 : 23;
    int bias = type_bits(value->type) == 16 ? 15 : 127;
    if (!value_is_number(value) || (value->bits & low_bits(fraction_bits)))
        return 0;
    int field = (int)(value->bits >> fraction_bits);
    return field >= 1 && field <= 2 * bias ? field - bias : 0;
}

// Half floats are left alone: they could overflow or lose bits before they are scaled.
MInst *try_fixed_to_float(Selector *s, Reg result, const Inst *product) {
    const Inst *cast = foldable(s, inst_arg(product, 0), OP_SITOFP);
    cast = cast ? cast : foldable(s, inst_arg(product, 0), OP_UITOFP);
    int bits = -exponent_of(inst_arg(product, 1));
    if (!cast || bits < 1 || bits > 32 || type_bits(inst_arg(cast, 0)->type) != 32 ||
        type_bits(inst_result(product)->type) != 32)
        return NULL;
    return with_size(emit_with_imm(s, INST_VCVT_FROM_FIXED_F, result, inst_arg(cast, 0), bits), 2,
                     cast->op == OP_UITOFP);
}

static MInst *emit_to_integer(Selector *s, Reg result, Value *x) {
    static const struct {
        Op op;
        InstKind row;
    } roundings[] = {{OP_FROUND, INST_VCVTA_F},
                     {OP_FFLOOR, INST_VCVTM_F},
                     {OP_FCEIL, INST_VCVTP_F},
                     {OP_FNEAREST, INST_VCVTN_F}};
    for (size_t i = 0; i < COUNT_OF(roundings); i++)
        if (repeatable(s, x, roundings[i].op))
            return EMIT(s, roundings[i].row, result, inst_arg(x->inst, 0));
    const Inst *product = foldable(s, x, OP_FMUL);
    int bits = product ? exponent_of(inst_arg(product, 1)) : 0;
    if (bits >= 1 && bits <= (int)type_bits(x->type))
        return emit_with_imm(s, INST_VCVT_TO_FIXED_F, result, inst_arg(product, 0), bits);
    return EMIT(s, INST_VCVT_TO_INT_F, result, x);
}

MInst *emit_conversion(Selector *s, Reg result, const Inst *inst) {
    Value *x = inst_arg(inst, 0);
    unsigned from = type_bits(x->type), to = type_bits(inst_result(inst)->type);
    if (inst->op == OP_ZEXT || inst->op == OP_SEXT)
        return emit_extension(s, result, inst);
    if (is_saturating(inst->op))
        return emit_saturation(s, result, undefined_vector(s), inst, false);
    if (inst->op == OP_FPEXT && to == 32)
        return EMIT(s, INST_VCVTB_WIDEN_F, result, x);
    if (inst->op == OP_FPTRUNC && from == 32) {
        Reg rest = undefined_vector(s);
        return MIR(&s->b, INST_VCVTB_NARROW_F, mo_def(result), mo_use(rest), use_of(s, x));
    }
    if ((inst->op == OP_SITOFP || inst->op == OP_UITOFP) && from == to)
        return with_size(EMIT(s, INST_VCVT_FROM_INT_F, result, x), element_size(x->type),
                         inst->op == OP_UITOFP);
    if ((inst->op == OP_FPTOSI || inst->op == OP_FPTOUI) && from >= to)
        return with_size(emit_to_integer(s, result, x), element_size(x->type),
                         inst->op == OP_FPTOUI);
    no_vector_instruction(inst);
}
