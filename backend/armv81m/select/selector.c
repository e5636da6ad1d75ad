// Values as registers, and the helpers that emit rows.
#include "backend/armv81m/select/selector.h"

#include "cc/analysis/loops.h"

bool load_extends_sign(const Inst *load) {
    if (load->op == OP_LOAD_EXCLUSIVE || load->access.ordering == ORDER_ACQUIRE_RELEASE)
        return false;
    enum { USES_SEEN = 8 };
    unsigned seen = 0, signed_uses = 0, unsigned_uses = 0;
    for (const Use *use = inst_result(load)->uses; use && seen < USES_SEEN; use = use->next) {
        signed_uses += use->user->op == OP_SEXT;
        unsigned_uses += use->user->op == OP_ZEXT;
        seen++;
    }
    return signed_uses > unsigned_uses;
}

static bool is_extending_load(const Value *value, bool is_signed) {
    const Inst *load = value_inst(value);
    return load && (load->op == OP_LOAD || load->op == OP_LOAD_EXCLUSIVE) &&
           load_extends_sign(load) == is_signed;
}

static bool changes_no_bit(const Inst *inst) {
    if (type_is_vector(inst_result(inst)->type))
        return vector_cast_is_free(inst);
    switch (inst->op) {
    case OP_PTRTOINT:
    case OP_INTTOPTR: return true;
    case OP_FREEZE: return inst_arg(inst, 0)->kind != VALUE_UNDEF;
    case OP_TRUNC: return inst_result(inst)->type == TYPE_I8 || inst_result(inst)->type == TYPE_I16;
    case OP_ZEXT:
    case OP_SEXT: return is_extending_load(inst_arg(inst, 0), inst->op == OP_SEXT);
    default: return false;
    }
}

Value *see_through(Value *value) {
    while (value->kind == VALUE_RESULT && changes_no_bit(value->inst))
        value = inst_arg(value->inst, 0);
    return value;
}

Inst *repeatable(const Selector *s, Value *value, Op op) {
    Inst *inst = value_match(value, op);
    if (!inst || inst->block == s->block)
        return inst;
    const LoopForest *forest = loop_forest(s->block->func);
    return loop_of(forest, inst->block) == loop_of(forest, s->block) ? inst : NULL;
}

Inst *foldable(const Selector *s, Value *value, Op op) {
    return value_has_one_use(value) ? repeatable(s, value, op) : NULL;
}

Value *match_not(const Selector *s, Value *value) {
    const Inst *inst = repeatable(s, value, OP_XOR);
    bool fills_register = value->type == TYPE_I32 || type_is_vector(value->type);
    return inst && fills_register && value_equals(inst_arg(inst, 1), -1) ? inst_arg(inst, 0) : NULL;
}

Reg temp_reg(Selector *s, RegClass reg_class) {
    return mir_new_vreg(s->func, reg_class);
}

static Reg reg_for_type(Selector *s, Type type) {
    bool is_narrow = type_is_vector(type) && !type_is_mask(type) && type_bytes(type) < 16;
    RegClass reg_class = is_narrow ? CLASS_Q : class_for_type(s->machine, type);
    CHECK(reg_class != CLASS_NONE);
    return temp_reg(s, reg_class);
}

Reg result_reg(Selector *s, const Value *value) {
    if (!s->regs[value->id])
        s->regs[value->id] = reg_for_type(s, value->type);
    return s->regs[value->id];
}

Reg constant_reg(Selector *s, int64_t number) {
    Reg reg = temp_reg(s, CLASS_GPR);
    MIR(&s->b, PSEUDO_CONSTANT, mo_def(reg), mo_imm((int32_t)number));
    return reg;
}

Reg offset_reg(Selector *s, Reg base, uint32_t offset) {
    Reg sum = temp_reg(s, CLASS_GPR);
    if (offset < 4096)
        MIR(&s->b, INST_ADD_IMM, mo_def(sum), mo_use(base), mo_imm(offset));
    else
        MIR(&s->b, INST_ADD_REG, mo_def(sum), mo_use(base), mo_use(constant_reg(s, offset)));
    return sum;
}

Reg select_reg(Selector *s, Value *value) {
    value = see_through(value);
    if (!value_is_constant(value))
        return result_reg(s, value);
    Reg reg = reg_for_type(s, value->type);
    if (value->kind == VALUE_UNDEF)
        MIR(&s->b, PSEUDO_UNDEF, mo_def(reg));
    else if (value->kind != VALUE_NUMBER)
        emit_address_constant(s, reg, value);
    else if (type_is_vector(value->type))
        emit_vector_constant(s, reg, value);
    else if (type_is_float(value->type))
        emit_float_constant(s, reg, value);
    else
        MIR(&s->b, PSEUDO_CONSTANT, mo_def(reg), mo_imm((int32_t)value->bits));
    return reg;
}

// A slot that wants more alignment than the stack has gets room to be rounded up in.
uint32_t slot_object(Selector *s, const Slot *slot) {
    if (!s->slots[slot->id]) {
        uint32_t align = MIN(MAX(slot->align, 4), STACK_ALIGN);
        uint32_t size = slot->size + MAX(slot->align, align) - align;
        FrameObjectKind kind = slot->is_guard ? FRAME_GUARD : FRAME_LOCAL;
        s->slots[slot->id] = mir_new_frame_object(s->func, kind, size, align) + 1;
    }
    return s->slots[slot->id] - 1;
}

MInst *emit_row(Selector *s, InstKind kind, Reg result, Value *const *inputs, uint32_t input_count,
                const MOperand *extras, uint32_t extra_count) {
    MOperand operands[INST_MAX_OPERANDS];
    uint32_t count = 0;
    if (result != REG_NONE)
        operands[count++] = mo_def(result);
    CHECK(count + input_count + extra_count <= INST_MAX_OPERANDS);
    for (uint32_t i = 0; i < input_count; i++)
        operands[count++] = use_of(s, inputs[i]);
    for (uint32_t i = 0; i < extra_count; i++)
        operands[count++] = extras[i];
    return mir_build(&s->b, kind, operands, count);
}

MInst *emit_with_imm(Selector *s, InstKind kind, Reg result, Value *input, int64_t imm) {
    return emit_row(s, kind, result, VALUES(input), EXTRAS(mo_imm(imm)));
}

MInst *emit_copy(Selector *s, Reg to, Reg from) {
    return MIR(&s->b, PSEUDO_COPY, mo_def(to), mo_use(from));
}

void predicate_result(MInst *inst, ArmCond cond, Reg otherwise) {
    inst->cond = (uint8_t)cond;
    minst_add_operand(inst, mo_tied(otherwise, 0));
}
