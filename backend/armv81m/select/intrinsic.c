// Selection of the `intrinsic` operations, which name a row. Its operand descriptors say what each
// argument is.
#include "cc/ir/intrinsic.h"

#include "backend/armv81m/select/vector.h"

enum { CARRY_BIT = 29 };

typedef struct {
    Selector *s;
    const Inst *inst;
    IntrinsicCode code;
    InstKind row;
    MOperand operands[INST_MAX_OPERANDS + 1];
    uint32_t count;
    uint32_t next_arg;
} Choice;

static Value *take_arg(Choice *c) {
    return inst_arg(c->inst, c->next_arg++);
}

// A widening shift by the whole lane has a row of its own.
static InstKind choose_row(const Inst *inst, IntrinsicCode code) {
    InstKind row = (InstKind)code.instruction;
    if ((row != INST_VSHLLB && row != INST_VSHLLT) || inst_arg(inst, 2)->bits != 8U << code.size)
        return row;
    return row == INST_VSHLLB ? INST_VSHLLB_MAX : INST_VSHLLT_MAX;
}

static bool narrows_into(const Inst *inst, InstKind first, InstKind last) {
    if (inst->op != OP_INTRINSIC)
        return false;
    IntrinsicCode code = intrinsic_code_unpack(inst_arg(inst, 0)->bits);
    return !code.is_masked && code.instruction >= first && code.instruction <= last;
}

// Whether it fills the bottom lanes and its only user the top ones, so that no old lane is left.
static bool starts_narrowing_pair(const Inst *inst) {
    if (!narrows_into(inst, INST_VMOVNB, INST_VQRSHRUNB) || !value_has_one_use(inst_result(inst)))
        return false;
    const Use *use = inst_result(inst)->uses;
    return narrows_into(use->user, INST_VMOVNT, INST_VQRSHRUNT) && use == &use->user->args[1];
}

// The argument for the next input. A running extreme of magnitudes is the one to overwrite.
static Value *take_vector(Choice *c) {
    const Inst *inst = c->inst;
    uint32_t index = c->next_arg++;
    if (index == 1 && starts_narrowing_pair(inst))
        return const_undef(inst->block->func, inst_arg(inst, 1)->type);
    bool swaps = (c->row == INST_VMAXNMA_F || c->row == INST_VMINNMA_F) && !c->code.is_masked &&
                 inst_arg(inst, 2)->kind == VALUE_PARAM && inst_arg(inst, 1)->kind != VALUE_PARAM;
    return inst_arg(inst, swaps ? 3 - index : index);
}

static void add_row_operands(Choice *c) {
    Selector *s = c->s;
    for (; c->count < inst_info(c->row)->operand_count; c->count++) {
        OperandInfo info = inst_operand(c->row, c->count);
        MOperand *operand = &c->operands[c->count];
        if (info.is_result)
            *operand =
                mo_def(c->count < c->inst->result_count ? result_reg(s, &c->inst->results[c->count])
                                                        : temp_reg(s, CLASS_GPR));
        else if (info.reg_class == CLASS_NONE)
            *operand = mo_imm(value_signed(take_arg(c)));
        else if (info.reg_class == CLASS_Q)
            *operand = use_of(s, take_vector(c));
        else
            *operand = mo_use(scalar_in_core_reg(s, take_arg(c)));
    }
}

// An input that is overwritten needs a register of its own if it is also one that must stay apart.
static Reg overwritable(const Choice *c, Reg input) {
    for (uint32_t i = 0; i < inst_info(c->row)->operand_count; i++) {
        if (operand_is_use(&c->operands[i]) && c->operands[i].reg == input &&
            inst_input_stays_apart(c->row, c->code.size, i)) {
            bool is_vector = mir_reg_class(c->s->func, input) == CLASS_Q;
            Reg copy = temp_reg(c->s, is_vector ? CLASS_Q : CLASS_GPR);
            MIR(&c->s->b, is_vector ? INST_VMOV_Q : INST_MOV_REG, mo_def(copy), mo_use(input));
            return copy;
        }
    }
    return input;
}

static void set_carry(Choice *c) {
    Selector *s = c->s;
    Reg bit = temp_reg(s, CLASS_GPR), flags = temp_reg(s, CLASS_GPR);
    emit_with_imm(s, INST_AND_IMM, bit, take_arg(c), 1);
    MIR(&s->b, INST_LSL_IMM, mo_def(flags), mo_use(bit), mo_imm(CARRY_BIT));
    MIR(&s->b, INST_VMSR_NZCVQC, mo_use(flags));
}

static void get_carry(const Choice *c) {
    Selector *s = c->s;
    Reg flags = temp_reg(s, CLASS_GPR);
    MIR(&s->b, INST_VMRS_NZCVQC, mo_def(flags));
    MIR(&s->b, INST_UBFX, mo_def(result_reg(s, &c->inst->results[1])), mo_use(flags),
        mo_imm(CARRY_BIT), mo_imm(1));
}

void select_intrinsic(Selector *s, const Inst *inst) {
    IntrinsicCode code = intrinsic_code_unpack(inst_arg(inst, 0)->bits);
    if (code.instruction >= INST_COUNT || !machine_has(s->machine, FEATURE_MVE))
        no_vector_instruction(inst);
    Choice c = {s, inst, code, choose_row(inst, code), .next_arg = 1};
    s->func->has_vectors |= inst_has(c.row, ROW_VPT_PREDICABLE);
    add_row_operands(&c);
    for (uint32_t i = 0; i < c.count; i++)
        if (inst_operand(c.row, i).tied_to != NOT_TIED)
            c.operands[i].reg = overwritable(&c, c.operands[i].reg);
    Reg old = REG_NONE;
    if (code.merges)
        old = overwritable(&c, select_reg(s, inst_arg(inst, inst->arg_count - 1)));
    if (inst_has(c.row, ROW_READS_FP_FLAGS))
        set_carry(&c);
    MInst *made = with_size(mir_build(&s->b, c.row, c.operands, c.count), code.size,
                            code.is_unsigned && inst_types(c.row)->unsigned_bit);
    if (code.is_masked)
        mask_last(s, made, inst_arg(inst, inst->arg_count - 1 - code.merges));
    if (code.merges && made->vpt)
        minst_add_operand(made, mo_tied(old, 0));
    if (inst_has(c.row, ROW_SETS_FP_FLAGS))
        get_carry(&c);
}
