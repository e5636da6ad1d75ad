// Selection of masks, and of `select` on vectors.
//
// A predicated comparison leaves p0 the `and` of its mask and its test, so a conjunction is a chain
// of them. Negations are pushed down to the comparisons, and a disjunction is a negated chain. Only
// what fits neither goes through core registers.
#include "backend/armv81m/select/vector.h"

// Repeating a mask's code is exponential in its depth, so deeper parts are kept in registers.
enum { DEEPEST_MASK = 5 };

typedef struct {
    Value *value;
    bool is_inverted;
    unsigned depth;
} Mask;

static Reg emit_within(Selector *s, Mask mask, Reg within);

static Mask part_of(Mask whole, uint32_t index) {
    return (Mask){inst_arg(whole.value->inst, index), whole.is_inverted, whole.depth + 1};
}

static Mask inverse(Mask mask) {
    return (Mask){mask.value, !mask.is_inverted, mask.depth};
}

// Looks through negations, and gives the instruction that can be repeated here, if there is one.
static const Inst *open_mask(Mask *mask) {
    for (;;) {
        mask->value = see_through(mask->value);
        const Inst *inst = value_inst(mask->value);
        if (!inst || !is_vector_inst(inst) || mask->depth > DEEPEST_MASK)
            return NULL;
        // p0 holds a bit for each byte, so a mask of one lane count serves for another.
        if (inst->op == OP_BITS_MASK && value_match(inst_arg(inst, 0), OP_MASK_BITS)) {
            mask->value = inst_arg(inst_arg(inst, 0)->inst, 0);
            continue;
        }
        if (inst->op != OP_XOR || !value_equals(inst_arg(inst, 1), 1))
            return inst;
        *mask = inverse(part_of(*mask, 0));
    }
}

static bool is_conjunction(const Inst *inst, Mask mask) {
    return inst && inst->op == (mask.is_inverted ? OP_OR : OP_AND);
}

static bool same_mask(Mask a, Mask b) {
    const Inst *x = open_mask(&a), *y = open_mask(&b);
    if (!x || !y || x->op != y->op || (x->op != OP_ICMP && x->op != OP_FCMP))
        return a.value == b.value && a.is_inverted == b.is_inverted;
    return inst_arg(x, 0) == inst_arg(y, 0) && inst_arg(x, 1) == inst_arg(y, 1) &&
           x->cond == (a.is_inverted == b.is_inverted ? y->cond : cond_invert(y->cond));
}

// One side of a conjunction. Beside `x`, `not (x and y)` is just `not y`: `else if` makes these.
static Mask conjunct(Mask whole, uint32_t index) {
    Mask opposite = inverse(part_of(whole, index));
    const Inst *inst = open_mask(&opposite);
    for (uint32_t i = 0; i < 2 && is_conjunction(inst, opposite); i++)
        if (same_mask(part_of(opposite, i), part_of(whole, 1 - index)))
            return inverse(part_of(opposite, 1 - i));
    return part_of(whole, index);
}

// Whether it can be made under another mask with nothing but predicated instructions.
static bool is_chain(Mask mask) {
    const Inst *inst = open_mask(&mask);
    if (is_conjunction(inst, mask))
        return is_chain(conjunct(mask, 0)) && is_chain(conjunct(mask, 1));
    return inst && (inst->op == OP_ICMP || inst->op == OP_FCMP ||
                    (inst->op == OP_ACTIVE_MASK && !mask.is_inverted));
}

// Whether it is off in the lanes past the end of a loop's data.
static bool is_within_tail(Mask mask) {
    const Inst *inst = open_mask(&mask);
    if (is_conjunction(inst, mask))
        return is_within_tail(part_of(mask, 0)) || is_within_tail(part_of(mask, 1));
    return inst && inst->op == OP_ACTIVE_MASK && !mask.is_inverted;
}

static Reg define_mask(Selector *s, MInst *maker, Reg within) {
    Reg result = temp_reg(s, CLASS_PRED);
    minst_add_operand(maker, mo_def(result));
    minst_predicate(maker, within);
    return result;
}

// ARM_AL if VCMP lacks the condition. Its "less" is true for a NaN.
static ArmCond vector_cond(Cond cond, bool is_finite) {
    if (!(cond & COND_IS_FLOAT))
        return cond == COND_ULT || cond == COND_ULE ? ARM_AL : arm_cond_of(cond);
    switch (cond) {
    case COND_FOEQ: return ARM_EQ;
    case COND_FUNE: return ARM_NE;
    case COND_FOGE: return ARM_GE;
    case COND_FOGT: return ARM_GT;
    case COND_FULT: return ARM_LT;
    case COND_FULE: return ARM_LE;
    default: return is_finite ? vector_cond((Cond)(cond ^ WHEN_UNORDERED), false) : ARM_AL;
    }
}

static Reg emit_compare(Selector *s, const Inst *compare, bool is_inverted, Reg within) {
    Value *x = inst_arg(compare, 0), *y = inst_arg(compare, 1);
    Cond cond = is_inverted ? cond_invert(compare->cond) : compare->cond;
    bool is_float = compare->op == OP_FCMP, is_finite = compare->flags & FLAG_FINITE;
    ArmCond straight = vector_cond(cond, is_finite),
            turned = vector_cond(cond_swap(cond), is_finite);
    bool swaps = straight == ARM_AL || (turned != ARM_AL && is_uniform(x) && !is_uniform(y));
    if ((swaps && turned == ARM_AL) || element_size(x->type) != lane_size(x->type))
        no_vector_instruction(compare);
    Value *first = swaps ? y : x, *second = swaps ? x : y;
    InstKind row = is_float ? INST_VCMP_F_R : INST_VCMP_R;
    Reg other = REG_ZR;
    if (!is_uniform(second)) {
        row = is_float ? INST_VCMP_F : INST_VCMP;
        other = select_reg(s, second);
    } else if (!value_equals(second, 0)) {
        other = uniform_reg(s, second);
    }
    MInst *made = emit_row(s, row, REG_NONE, VALUES(first),
                           EXTRAS(mo_use(other), mo_imm(swaps ? turned : straight)));
    return define_mask(s, with_size(made, element_size(x->type), false), within);
}

static Reg emit_not(Selector *s, Reg mask) {
    Reg result = temp_reg(s, CLASS_PRED);
    MIR(&s->b, INST_VPNOT, mo_def(result), mo_tied(mask, 0));
    return result;
}

static Reg mask_bits(Selector *s, Reg mask) {
    if (mask == REG_NONE)
        return constant_reg(s, UINT16_MAX);
    Reg bits = temp_reg(s, CLASS_GPR);
    MIR(&s->b, INST_VMRS_P0, mo_def(bits), mo_use(mask));
    return bits;
}

static Reg mask_from_bits(Selector *s, Reg bits) {
    return define_mask(s, MIR(&s->b, INST_VMSR_P0, mo_use(bits)), REG_NONE);
}

static Reg combine_bits(Selector *s, InstKind row, Reg x, Reg y) {
    Reg bits = temp_reg(s, CLASS_GPR);
    MIR(&s->b, row, mo_def(bits), mo_use(x), mo_use(y));
    return bits;
}

// All ones or all zeros, from a scalar i1.
static Reg spread_bit(Selector *s, Value *condition) {
    Reg bits = temp_reg(s, CLASS_GPR);
    emit_with_imm(s, INST_RSB_IMM, bits, condition, 0);
    return mask_from_bits(s, bits);
}

static Reg part_bits(Selector *s, Mask whole, uint32_t index) {
    Mask part = part_of(whole, index);
    part.is_inverted = false;
    if (!type_is_vector(part.value->type))
        return mask_bits(s, spread_bit(s, part.value));
    return mask_bits(s, emit_within(s, part, REG_NONE));
}

// A mask that is no chain, leaving aside whether it is inverted.
static Reg emit_odd_mask(Selector *s, Mask mask, const Inst *inst) {
    if (!inst)
        return select_reg(s, mask.value);
    if (inst->op == OP_ACTIVE_MASK)
        return emit_within(s, (Mask){mask.value, false, mask.depth}, REG_NONE);
    if (inst->op == OP_BITS_MASK)
        return mask_from_bits(s, select_reg(s, inst_arg(inst, 0)));
    if (inst->op == OP_SPLAT)
        return spread_bit(s, inst_arg(inst, 0));
    if (inst->op != OP_XOR && inst->op != OP_SELECT)
        no_vector_instruction(inst);
    Reg first = part_bits(s, mask, 0), second = part_bits(s, mask, 1);
    if (inst->op == OP_XOR)
        return mask_from_bits(s, combine_bits(s, INST_EOR_REG, first, second));
    Reg chosen = combine_bits(s, INST_AND_REG, second, first), third = part_bits(s, mask, 2);
    Reg rest = combine_bits(s, INST_BIC_REG, third, first);
    return mask_from_bits(s, combine_bits(s, INST_ORR_REG, chosen, rest));
}

// The part that is no chain must go first; failing that the tail, which a tail loop can then drop.
static Reg emit_conjunction(Selector *s, Mask mask, Reg within) {
    Mask a = conjunct(mask, 0), b = conjunct(mask, 1);
    bool swaps = is_chain(a) && (!is_chain(b) || (is_within_tail(b) && !is_within_tail(a)));
    return emit_within(s, swaps ? a : b, emit_within(s, swaps ? b : a, within));
}

// The lanes of `mask` that are also in `within`. REG_NONE stands for all lanes.
static Reg emit_within(Selector *s, Mask mask, Reg within) {
    const Inst *inst = open_mask(&mask);
    if (value_equals(mask.value, !mask.is_inverted))
        return within;
    if (is_conjunction(inst, mask))
        return emit_conjunction(s, mask, within);
    if (inst && (inst->op == OP_ICMP || inst->op == OP_FCMP))
        return emit_compare(s, inst, mask.is_inverted, within);
    if (inst && inst->op == OP_ACTIVE_MASK && !mask.is_inverted) {
        MInst *made = EMIT(s, INST_VCTP, REG_NONE, inst_arg(inst, 0));
        return define_mask(s, with_size(made, lane_size(mask.value->type), false), within);
    }
    if (within != REG_NONE) {
        Reg outer = mask_bits(s, within), inner = mask_bits(s, emit_within(s, mask, REG_NONE));
        return mask_from_bits(s, combine_bits(s, INST_AND_REG, outer, inner));
    }
    if (is_conjunction(inst, inverse(mask))) {
        Reg opposite = emit_conjunction(s, inverse(mask), REG_NONE);
        return opposite ? emit_not(s, opposite) : mask_from_bits(s, constant_reg(s, 0));
    }
    Reg plain = emit_odd_mask(s, mask, inst);
    return mask.is_inverted ? emit_not(s, plain) : plain;
}

static Reg emit_in_reg(Selector *s, Mask mask) {
    if (!type_is_vector(mask.value->type))
        return spread_bit(s, mask.value);
    Reg reg = emit_within(s, mask, REG_NONE);
    return reg ? reg : mask_from_bits(s, constant_reg(s, UINT16_MAX));
}

Reg emit_mask_reg(Selector *s, Value *mask) {
    return emit_in_reg(s, (Mask){mask, false, 0});
}

static void predicate_last(Selector *s, MInst *inst, Mask mask) {
    MInst *after = s->b.before;
    s->b.before = inst;
    minst_predicate(inst, emit_within(s, mask, REG_NONE));
    s->b.before = after;
}

void mask_last(Selector *s, MInst *inst, Value *mask) {
    predicate_last(s, inst, (Mask){mask, false, 0});
}

void select_mask(Selector *s, const Inst *inst) {
    Reg mask = inst->op == OP_FREEZE ? mask_from_bits(s, constant_reg(s, 0))
                                     : emit_mask_reg(s, inst_result(inst));
    emit_copy(s, result_reg(s, inst_result(inst)), mask);
}

// An operation that is needed only for the lanes that a `select` takes from it.
static const Inst *match_predicable(const Selector *s, Value *value) {
    const Inst *inst = value_inst(value);
    if (!inst || inst->block != s->block || !value_has_one_use(value) ||
        see_through(value) != value)
        return NULL;
    bool is_complex =
        inst->op == OP_COMPLEX_ADD || inst->op == OP_COMPLEX_MUL || inst->op == OP_COMPLEX_FMA;
    return is_complex || op_table[inst->op].shape != SHAPE_OWN ? inst : NULL;
}

static bool can_merge(const MInst *inst, Reg old) {
    const MOperand *merged = minst_merged_input(inst);
    if (merged)
        return merged->reg == old;
    for (uint32_t i = 1; i < inst->operand_count; i++)
        if (minst_input_stays_apart(inst, i) && minst_reg(inst, i) == old)
            return false;
    return !minst_mask(inst);
}

// `inst` was the last to be emitted. Makes it define `result`, which is `old` where `mask` is off.
static void merge_last(Selector *s, MInst *inst, Reg result, Mask mask, Reg old) {
    bool is_tied = minst_merged_input(inst) != NULL;
    inst->operands[0].reg = result;
    predicate_last(s, inst, mask);
    if (!is_tied && inst->vpt)
        minst_add_operand(inst, mo_tied(old, 0));
}

static bool is_invariant_here(const Selector *s, Value *value) {
    return value_block(see_through(value)) != s->block;
}

// Whether to exchange the two sides, for a shorter mask or an operation that can be predicated.
static bool is_better_inverted(const Selector *s, Mask mask, Value *on, Value *off) {
    if (!type_is_vector(mask.value->type) || !is_chain(inverse(mask)))
        return false;
    if (!is_chain(mask))
        return true;
    return !match_predicable(s, on) && match_predicable(s, off) && !is_invariant_here(s, on);
}

// Predication ties the result to the old value, which spares a VPSEL unless that value must be
// copied. In a tail loop it is also the only way to keep the lanes past the end.
void select_vector_choice(Selector *s, const Inst *inst) {
    Mask mask = {inst_arg(inst, 0), false, 0};
    bool inverts = is_better_inverted(s, mask, inst_arg(inst, 1), inst_arg(inst, 2));
    Value *on = inst_arg(inst, inverts ? 2 : 1), *off = inst_arg(inst, inverts ? 1 : 2);
    mask.is_inverted = inverts;
    bool is_vector_mask = type_is_vector(mask.value->type);
    bool must_merge = is_vector_mask && is_within_tail(mask);
    bool may_merge = must_merge || (is_vector_mask && !is_invariant_here(s, off));
    Reg result = result_reg(s, inst_result(inst)), old = select_reg(s, off);
    const Inst *maker = may_merge ? match_predicable(s, on) : NULL;
    Reg fresh = maker ? temp_vector(s) : select_reg(s, on);
    MInst *made = maker ? emit_lanewise(s, fresh, maker) : NULL;
    if (made && can_merge(made, old)) {
        merge_last(s, made, result, mask, old);
    } else if (must_merge) {
        merge_last(s, MIR(&s->b, INST_VMOV_Q, mo_def(result), mo_use(fresh)), result, mask, old);
    } else {
        Reg chooser = emit_in_reg(s, mask);
        MIR(&s->b, INST_VPSEL, mo_def(result), mo_use(fresh), mo_use(old), mo_use(chooser));
    }
}
