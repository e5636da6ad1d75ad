// Selection of logic, shifts, extensions and bit-fields.
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/select/selector.h"
#include "cc/analysis/range.h"

static const Forms and_forms = {INST_AND_IMM, INST_AND_REG, INST_AND_SHIFT};
static const Forms bic_forms = {INST_BIC_IMM, INST_BIC_REG, INST_BIC_SHIFT};
static const Forms orr_forms = {INST_ORR_IMM, INST_ORR_REG, INST_ORR_SHIFT};
static const Forms orn_forms = {INST_ORN_IMM, INST_ORN_REG, INST_ORN_SHIFT};
static const Forms eor_forms = {INST_EOR_IMM, INST_EOR_REG, INST_EOR_SHIFT};

// The second argument if it is a number from 1 to 31, else 0.
static unsigned constant_amount(const Inst *shift) {
    const Value *amount = inst_arg(shift, 1);
    return value_is_number(amount) && amount->bits < 32 ? (unsigned)amount->bits : 0;
}

static bool is_run_of_ones(uint32_t bits) {
    return bits != 0 && is_power_of_two((uint64_t)(bits >> trailing_zeros(bits)) + 1);
}

// The low `width` bits of `value`, taken from before any right shift that brought them there.
static BitField low_field(const Selector *s, Value *value, unsigned width, bool is_signed) {
    const Inst *shift = repeatable(s, value, OP_LSHR);
    shift = shift ? shift : repeatable(s, value, OP_ASHR);
    unsigned lsb = shift ? constant_amount(shift) : 0;
    if (lsb > 0 && lsb + width <= 32)
        return (BitField){inst_arg(shift, 0), lsb, width, is_signed};
    return (BitField){value, 0, width, is_signed};
}

bool match_bit_field(const Selector *s, const Inst *inst, BitField *field) {
    if (inst->op == OP_ZEXT || inst->op == OP_SEXT) {
        Value *narrow = inst_arg(inst, 0);
        *field = low_field(s, see_through(narrow), type_bits(narrow->type), inst->op == OP_SEXT);
        return narrow->type != TYPE_I1;
    }
    if (inst->op == OP_AND) {
        const Value *mask = inst_arg(inst, 1);
        if (!value_is_number(mask) || mask->type != TYPE_I32 || !is_power_of_two(mask->bits + 1))
            return false;
        *field = low_field(s, inst_arg(inst, 0), count_ones(mask->bits), false);
        return field->width > 0 && field->width < 32;
    }
    unsigned down = inst->op == OP_LSHR || inst->op == OP_ASHR ? constant_amount(inst) : 0;
    if (down == 0)
        return false;
    const Inst *left = foldable(s, inst_arg(inst, 0), OP_SHL);
    unsigned up = left && constant_amount(left) <= down ? constant_amount(left) : 0;
    *field = (BitField){inst_arg(up ? left : inst, 0), down - up, 32 - down, inst->op == OP_ASHR};
    return true;
}

static void emit_bit_field(Selector *s, Reg result, BitField field) {
    static const InstKind extends[2][2] = {{INST_UXTB, INST_UXTH}, {INST_SXTB, INST_SXTH}};
    const Inst *swapped = foldable(s, field.source, OP_BSWAP);
    int64_t mask = (int64_t)low_bits(field.width);
    if (swapped && field.is_signed && field.lsb == 16 && field.width == 16)
        EMIT(s, INST_REVSH, result, inst_arg(swapped, 0));
    else if (field.lsb + field.width == 32)
        emit_with_imm(s, field.is_signed ? INST_ASR_IMM : INST_LSR_IMM, result, field.source,
                      field.lsb);
    else if ((field.width == 8 || field.width == 16) && field.lsb % 8 == 0)
        emit_with_imm(s, extends[field.is_signed][field.width == 16], result, field.source,
                      field.lsb);
    else if (!field.is_signed && field.lsb == 0 &&
             inst_reaches_immediate(INST_AND_IMM, mask, false))
        emit_with_imm(s, INST_AND_IMM, result, field.source, mask);
    else
        emit_row(s, field.is_signed ? INST_SBFX : INST_UBFX, result, VALUES(field.source),
                 EXTRAS(mo_imm(field.lsb), mo_imm(field.width)));
}

// `inverted` is the operation with its second operand inverted, or NULL.
static void emit_logic(Selector *s, const Forms *forms, const Forms *inverted, Reg result, Value *x,
                       Value *y) {
    if (inverted && match_not(s, y))
        emit_flexible(s, *inverted, result, x, match_not(s, y), false);
    else if (inverted && match_not(s, x) && !value_is_number(y))
        emit_flexible(s, *inverted, result, y, match_not(s, x), false);
    else if (is_better_second(s, x, y))
        emit_flexible(s, *forms, result, x, y, false);
    else
        emit_flexible(s, *forms, result, y, x, false);
}

static void select_and(Selector *s, Reg result, Value *x, Value *y) {
    uint32_t cleared = value_is_number(y) ? ~(uint32_t)y->bits : 0;
    if (is_run_of_ones(cleared) && !inst_reaches_immediate(INST_AND_IMM, (int32_t)~cleared, false))
        emit_row(s, INST_BFC, result, VALUES(x),
                 EXTRAS(mo_imm(trailing_zeros(cleared)), mo_imm(count_ones(cleared))));
    else
        emit_logic(s, &and_forms, &bic_forms, result, x, y);
}

// Looks through an `and` that keeps all the bits of `wanted`.
static Value *without_mask(const Selector *s, Value *value, uint32_t wanted) {
    const Inst *masked = repeatable(s, value, OP_AND);
    const Value *mask = masked ? inst_arg(masked, 1) : NULL;
    return mask && value_is_number(mask) && (mask->bits & wanted) == wanted ? inst_arg(masked, 0)
                                                                            : value;
}

// `kept` clears a field, and `added` has no bit outside it.
static bool try_insert(Selector *s, Reg result, Value *kept, Value *added) {
    const Inst *clear = foldable(s, kept, OP_AND);
    if (!clear || !value_is_number(inst_arg(clear, 1)) || value_is_number(added))
        return false;
    uint32_t field = ~(uint32_t)inst_arg(clear, 1)->bits;
    if (!is_run_of_ones(field) || field == UINT32_MAX ||
        (uint32_t)(range_query(added, NULL, RANGE_QUICK).zeros | field) != UINT32_MAX)
        return false;
    unsigned lsb = trailing_zeros(field);
    Value *source = without_mask(s, added, field);
    if (lsb > 0) {
        const Inst *shift = repeatable(s, source, OP_SHL);
        if (!shift || constant_amount(shift) != lsb)
            return false;
        source = without_mask(s, inst_arg(shift, 0), field >> lsb);
    }
    emit_row(s, INST_BFI, result, VALUES(inst_arg(clear, 0), source),
             EXTRAS(mo_imm(lsb), mo_imm(count_ones(field))));
    return true;
}

static void select_not(Selector *s, Reg result, Value *x) {
    Value *source;
    int64_t shift = match_shift(s, x, &source);
    if (shift)
        emit_with_imm(s, INST_MVN_SHIFT, result, source, shift);
    else
        EMIT(s, INST_MVN_REG, result, x);
}

static void select_shift(Selector *s, Reg result, const Inst *inst, InstKind by_imm,
                         InstKind by_reg) {
    Value *x = inst_arg(inst, 0), *amount = inst_arg(inst, 1);
    // Only the low byte of the amount is read, and a rotation takes it modulo 32.
    uint32_t bits_read = inst->op == OP_ROTR ? 31 : 255;
    if (!value_is_number(amount))
        EMIT(s, by_reg, result, x, without_mask(s, amount, bits_read));
    else if (amount->bits % 32 == 0)
        emit_copy(s, result, select_reg(s, x));
    else
        emit_with_imm(s, by_imm, result, x, (int64_t)(amount->bits % 32));
}

static void select_rotate(Selector *s, Reg result, const Inst *inst) {
    const Inst *swapped = foldable(s, inst_arg(inst, 0), OP_BSWAP);
    if (swapped && value_equals(inst_arg(inst, 1), 16))
        EMIT(s, INST_REV16, result, inst_arg(swapped, 0));
    else
        select_shift(s, result, inst, INST_ROR_IMM, INST_ROR_REG);
}

static void extend_boolean(Selector *s, Reg result, Value *boolean, bool is_signed) {
    if (value_has_one_use(boolean) && is_direct_condition(s, boolean))
        MIR(&s->b, is_signed ? INST_CSETM : INST_CSET, mo_def(result),
            mo_imm(emit_condition(s, boolean)));
    else if (is_signed)
        emit_with_imm(s, INST_RSB_IMM, result, boolean, 0);
    else
        emit_copy(s, result, select_reg(s, boolean));
}

static void select_trailing_zeros(Selector *s, Reg result, Value *x) {
    Reg reversed = temp_reg(s, CLASS_GPR);
    EMIT(s, INST_RBIT, reversed, x);
    MIR(&s->b, INST_CLZ, mo_def(result), mo_use(reversed));
}

void select_bits(Selector *s, Inst *inst) {
    Value *value = inst_result(inst);
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, inst->arg_count - 1);
    Reg result = result_reg(s, value);
    BitField field;
    if (match_bit_field(s, inst, &field)) {
        emit_bit_field(s, result, field);
        return;
    }
    if (value->type == TYPE_I1 && inst->op != OP_TRUNC && is_direct_condition(s, value)) {
        select_boolean(s, inst);
        return;
    }
    switch (inst->op) {
    case OP_AND: select_and(s, result, x, y); break;
    case OP_OR:
        if (value->type == TYPE_I1 || !(try_insert(s, result, x, y) || try_insert(s, result, y, x)))
            emit_logic(s, &orr_forms, &orn_forms, result, x, y);
        break;
    case OP_XOR:
        if (value->type == TYPE_I32 && value_equals(y, -1))
            select_not(s, result, x);
        else
            emit_logic(s, &eor_forms, NULL, result, x, y);
        break;
    case OP_SHL: select_shift(s, result, inst, INST_LSL_IMM, INST_LSL_REG); break;
    case OP_LSHR: select_shift(s, result, inst, INST_LSR_IMM, INST_LSR_REG); break;
    case OP_ASHR: select_shift(s, result, inst, INST_ASR_IMM, INST_ASR_REG); break;
    case OP_ROTR: select_rotate(s, result, inst); break;
    case OP_CLZ: EMIT(s, INST_CLZ, result, x); break;
    case OP_CTZ: select_trailing_zeros(s, result, x); break;
    case OP_BSWAP: EMIT(s, INST_REV, result, x); break;
    case OP_BITREV: EMIT(s, INST_RBIT, result, x); break;
    case OP_TRUNC: emit_with_imm(s, INST_AND_IMM, result, x, 1); break;
    default: extend_boolean(s, result, x, inst->op == OP_SEXT);
    }
}
