// Selection of vector constants and of moves between scalars and lanes, and the choice of who
// selects each other vector instruction.
#include "backend/armv81m/select/vector.h"

enum { VECTOR_BYTES = 16 };

void no_vector_instruction(const Inst *inst) {
    internal_error("no vector instruction for this '%s'", op_table[inst->op].text);
}

bool is_vector_inst(const Inst *inst) {
    uint32_t count = inst->arg_count;
    bool has_vector = (inst->result_count > 0 && type_is_vector(inst_result(inst)->type)) ||
                      (count > 0 && type_is_vector(inst_arg(inst, 0)->type)) ||
                      (count > 1 && type_is_vector(inst_arg(inst, count - 1)->type));
    return has_vector && inst->op != OP_CALL && inst->op != OP_ASM && inst->op != OP_RETURN;
}

static bool is_vector_load(const Inst *inst) {
    return inst && (inst->op == OP_LOAD || inst->op == OP_MASKED_LOAD || inst->op == OP_GATHER ||
                    inst->op == OP_GATHER_SCALED);
}

bool vector_cast_is_free(const Inst *inst) {
    switch (inst->op) {
    case OP_BITCAST:
    case OP_REINTERPRET: return true;
    case OP_FREEZE: return inst_arg(inst, 0)->kind != VALUE_UNDEF;
    case OP_TRUNC: return !type_is_mask(inst_result(inst)->type);
    case OP_ZEXT:
    case OP_SEXT: {
        const Inst *load = value_inst(inst_arg(inst, 0));
        return is_vector_load(load) && load_extends_sign(load) == (inst->op == OP_SEXT);
    }
    default: return false;
    }
}

// A float that is loaded only to be spread over a vector goes straight to a core register.
Reg scalar_in_core_reg(Selector *s, Value *scalar) {
    if (value_is_number(scalar))
        return constant_reg(s, type_is_float(scalar->type) ? (int64_t)scalar->bits
                                                           : value_signed(scalar));
    const Inst *cast = value_match(scalar, OP_BITCAST);
    if (cast && type_is_float(scalar->type))
        return select_reg(s, inst_arg(cast, 0));
    if (value_match(scalar, OP_LOAD) && value_has_one_use(scalar) && !s->regs[scalar->id])
        s->regs[scalar->id] = temp_reg(s, CLASS_GPR);
    Reg reg = select_reg(s, scalar);
    if (class_is_core(mir_reg_class(s->func, reg)))
        return reg;
    Reg moved = temp_reg(s, CLASS_GPR);
    emit_copy(s, moved, reg);
    return moved;
}

bool is_uniform(const Value *vector) {
    return value_is_number(vector) || value_match(vector, OP_SPLAT);
}

// An instruction reads only as much of the register as an element has, so a small number will do.
Reg uniform_reg(Selector *s, Value *vector) {
    if (!value_is_number(vector))
        return scalar_in_core_reg(s, inst_arg(vector->inst, 0));
    return constant_reg(s, (int64_t)vector->bits);
}

static bool try_immediate(Selector *s, Reg result, InstKind row, unsigned size, uint64_t bits) {
    if (!inst_accepts_size(row, size) || !inst_accepts_immediate(row, size, 1, (int64_t)bits))
        return false;
    with_size(MIR(&s->b, row, mo_def(result), mo_imm((int64_t)bits)), size, false);
    return true;
}

// Any element size will do that gives the same bytes.
static void emit_splat_constant(Selector *s, Reg result, unsigned size, uint64_t bits) {
    uint64_t pattern = bits & low_bits(8U << size);
    for (unsigned width = 8U << size; width < 64; width *= 2)
        pattern |= pattern << width;
    for (unsigned tried = 0; tried < 4; tried++) {
        unsigned width = 8U << tried;
        uint64_t lane = pattern & low_bits(width), inverse = ~pattern & low_bits(width);
        if (tried < 3 && pattern >> width != (pattern & low_bits(64 - width)))
            continue;
        if (try_immediate(s, result, INST_VMOV_IMM, tried, lane) ||
            (tried > 0 && tried < 3 && try_immediate(s, result, INST_VMVN_IMM, tried, inverse)) ||
            (tried == 2 && try_immediate(s, result, INST_VMOV_IMM_F, tried, lane)))
            return;
    }
    CHECK(size < 3);
    with_size(MIR(&s->b, INST_VDUP, mo_def(result), mo_use(constant_reg(s, (int64_t)bits))), size,
              false);
}

Reg splat_constant(Selector *s, unsigned size, uint64_t bits) {
    Reg result = temp_vector(s);
    emit_splat_constant(s, result, size, bits);
    return result;
}

void emit_vector_constant(Selector *s, Reg result, const Value *number) {
    if (type_is_mask(number->type))
        emit_copy(s, result, constant_reg(s, number->bits ? UINT16_MAX : 0));
    else
        emit_splat_constant(s, result, element_size(number->type), number->bits);
}

Reg undefined_vector(Selector *s) {
    Reg reg = temp_vector(s);
    MIR(&s->b, PSEUDO_UNDEF, mo_def(reg));
    return reg;
}

static void emit_index_vector(Selector *s, Reg result, unsigned size, Reg start, int64_t step) {
    MInst *made = MIR(&s->b, step < 0 ? INST_VDDUP : INST_VIDUP, mo_def(result),
                      mo_def(temp_reg(s, CLASS_GPR)), mo_use(start), mo_imm(MAX(step, -step)));
    with_size(made, size, false);
}

static void select_iota(Selector *s, Reg result, const Inst *inst) {
    Value *start = inst_arg(inst, 0), *step = inst_arg(inst, 1);
    unsigned size = lane_size(inst_result(inst)->type);
    int64_t known = value_is_number(step) ? value_signed(step) : 0;
    if (inst_accepts_immediate(INST_VIDUP, size, 3, MAX(known, -known))) {
        emit_index_vector(s, result, size, select_reg(s, start), known);
        return;
    }
    Reg lanes = temp_vector(s), scaled = value_equals(start, 0) ? result : temp_vector(s);
    emit_index_vector(s, lanes, size, constant_reg(s, 0), 1);
    with_size(MIR(&s->b, INST_VMUL_R, mo_def(scaled), mo_use(lanes), use_of(s, step)), size, false);
    if (scaled != result)
        with_size(MIR(&s->b, INST_VADD_R, mo_def(result), mo_use(scaled), use_of(s, start)), size,
                  false);
}

void emit_extract(Selector *s, Reg result, Reg vector, Type type, unsigned lane) {
    unsigned size = lane_size(type), byte = lane << size;
    if (class_is_core(mir_reg_class(s->func, result))) {
        with_size(MIR(&s->b, size == 2 ? INST_VMOV_R_LANE_32 : INST_VMOV_R_LANE, mo_def(result),
                      mo_use(vector), mo_imm(lane)),
                  size, size < 2);
        return;
    }
    Reg word = byte % 4 ? temp_reg(s, CLASS_S) : result;
    MIR(&s->b, PSEUDO_GET_PART, mo_def(word), mo_use(vector), mo_imm(byte / 4));
    if (word != result)
        MIR(&s->b, INST_VMOVX, mo_def(result), mo_use(word));
}

static void emit_insert(Selector *s, Reg result, Reg vector, Type type, Value *scalar,
                        unsigned lane) {
    if (class_for_type(s->machine, scalar->type) == CLASS_S && lane_size(type) == 2 &&
        !value_is_number(scalar)) {
        MIR(&s->b, PSEUDO_SET_PART, mo_def(result), mo_tied(vector, 0), use_of(s, scalar),
            mo_imm(lane));
        return;
    }
    with_size(MIR(&s->b, INST_VMOV_LANE_R, mo_def(result), mo_use(vector),
                  mo_use(scalar_in_core_reg(s, scalar)), mo_imm(lane)),
              lane_size(type), false);
}

// A lane whose number is not known is reached through memory.
static void select_variable_lane(Selector *s, Reg result, const Inst *inst) {
    static const InstKind loads[] = {INST_LDRB_REG, INST_LDRH_REG, INST_LDR_REG};
    static const InstKind stores[] = {INST_STRB_REG, INST_STRH_REG, INST_STR_REG};
    Type type = inst_arg(inst, 0)->type;
    unsigned size = lane_size(type);
    MOperand room = mo_frame(mir_new_frame_object(s->func, FRAME_LOCAL, VECTOR_BYTES, 4));
    Reg base = temp_reg(s, CLASS_GPR), lane = temp_reg(s, CLASS_GPR);
    with_size(MIR(&s->b, INST_VSTR_IMM, use_of(s, inst_arg(inst, 0)), room, mo_imm(0)), 2, false);
    MIR(&s->b, PSEUDO_FRAME_ADDRESS, mo_def(base), room, mo_imm(0));
    emit_with_imm(s, INST_AND_IMM, lane, inst_arg(inst, inst->arg_count - 1), type_lanes(type) - 1);
    Reg data =
        inst->op == OP_INSERT ? scalar_in_core_reg(s, inst_arg(inst, 1)) : temp_reg(s, CLASS_GPR);
    MIR(&s->b, (inst->op == OP_INSERT ? stores : loads)[size], mo_use(data), mo_use(base),
        mo_use(lane), mo_imm(size));
    if (inst->op == OP_INSERT)
        with_size(MIR(&s->b, INST_VLDR_IMM, mo_def(result), room, mo_imm(0)), 2, false);
    else
        emit_copy(s, result, data);
}

static void select_lane_move(Selector *s, Reg result, const Inst *inst) {
    const Value *lane = inst_arg(inst, inst->arg_count - 1);
    Type type = inst_arg(inst, 0)->type;
    if (type_is_mask(type))
        no_vector_instruction(inst);
    if (!value_is_number(lane)) {
        select_variable_lane(s, result, inst);
        return;
    }
    Reg vector = select_reg(s, inst_arg(inst, 0));
    unsigned index = (unsigned)(lane->bits % type_lanes(type));
    if (inst->op == OP_EXTRACT)
        emit_extract(s, result, vector, type, index);
    else
        emit_insert(s, result, vector, type, inst_arg(inst, 1), index);
}

// The constant lanes come from the literal pool, and the others are then put in one by one.
static void select_vector_literal(Selector *s, Reg result, const Inst *inst) {
    Type type = inst_result(inst)->type;
    uint64_t halves[2] = {0, 0};
    uint32_t unknown = 0;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        unsigned bit = i * 8 << lane_size(type);
        if (value_is_number(inst_arg(inst, i)))
            halves[bit / 64] |= inst_arg(inst, i)->bits << bit % 64;
        else
            unknown++;
    }
    Reg vector = unknown == inst->arg_count ? undefined_vector(s)
                 : unknown > 0              ? temp_vector(s)
                                            : result;
    if (unknown < inst->arg_count) {
        Reg low = temp_reg(s, CLASS_D), high = temp_reg(s, CLASS_D);
        MIR(&s->b, INST_VLDR_LIT_D, mo_def(low), mo_literal(s->func, halves[0], 8));
        MIR(&s->b, INST_VLDR_LIT_D, mo_def(high), mo_literal(s->func, halves[1], 8));
        MIR(&s->b, PSEUDO_JOIN_PARTS, mo_def(vector), mo_use(low), mo_use(high));
    }
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        if (value_is_number(inst_arg(inst, i)))
            continue;
        Reg filled = --unknown > 0 ? temp_vector(s) : result;
        emit_insert(s, filled, vector, type, inst_arg(inst, i), i);
        vector = filled;
    }
}

static void select_shift_in(Selector *s, Reg result, const Inst *inst) {
    Reg carry = result_reg(s, &inst->results[1]), vector = select_reg(s, inst_arg(inst, 0));
    MIR(&s->b, INST_VSHLC, mo_def(result), mo_def(carry), mo_use(vector),
        use_of(s, inst_arg(inst, 1)), mo_imm(8 << lane_size(inst_result(inst)->type)));
}

static void select_value(Selector *s, Reg result, const Inst *inst) {
    Value *x = inst_arg(inst, 0);
    switch (inst->op) {
    case OP_SPLAT:
        with_size(MIR(&s->b, INST_VDUP, mo_def(result), mo_use(scalar_in_core_reg(s, x))),
                  element_size(inst_result(inst)->type), false);
        break;
    case OP_IOTA: select_iota(s, result, inst); break;
    case OP_VECTOR: select_vector_literal(s, result, inst); break;
    case OP_EXTRACT:
    case OP_INSERT: select_lane_move(s, result, inst); break;
    case OP_SHIFT_IN: select_shift_in(s, result, inst); break;
    case OP_MASK_BITS: MIR(&s->b, INST_VMRS_P0, mo_def(result), mo_use(emit_mask_reg(s, x))); break;
    case OP_FREEZE: emit_splat_constant(s, result, 0, 0); break;
    case OP_SELECT: select_vector_choice(s, inst); break;
    default: emit_lanewise(s, result, inst);
    }
}

void select_vector(Selector *s, const Inst *inst) {
    if (!machine_has(s->machine, FEATURE_MVE))
        no_vector_instruction(inst);
    s->func->has_vectors = true;
    if (op_has(inst->op, OP_HAS_ACCESS))
        select_vector_memory(s, inst);
    else if (type_is_mask(inst_result(inst)->type))
        select_mask(s, inst);
    else if (inst->arg_count > 2 && type_is_mask(inst_arg(inst, inst->arg_count - 1)->type))
        select_reduction(s, inst);
    else
        select_value(s, result_reg(s, inst_result(inst)), inst);
}
