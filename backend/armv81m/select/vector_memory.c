// Selection of vector loads and stores: contiguous, gathered and interleaved.
#include "backend/armv81m/select/vector.h"

static bool is_store(const Inst *inst) {
    return inst->result_count == 0;
}

static Value *data_of(const Inst *inst) {
    return is_store(inst) ? inst_arg(inst, 1) : inst_result(inst);
}

static MOperand data_operand(Selector *s, const Inst *inst) {
    return is_store(inst) ? use_of(s, data_of(inst)) : mo_def(result_reg(s, data_of(inst)));
}

// 0 for whole lanes, 1 for bytes in wider lanes and 2 for halfwords in words.
static unsigned width_class(Type type) {
    return element_size(type) == lane_size(type) ? 0 : element_size(type) + 1;
}

static void finish_access(Selector *s, MInst *made, const Inst *inst, unsigned size) {
    with_size(made, size, !is_store(inst) && !load_extends_sign(inst));
    made->access = inst->access;
    if (inst->op != OP_LOAD && inst->op != OP_STORE)
        mask_last(s, made, inst_arg(inst, inst->arg_count - 1));
}

// For -mcheck-alignment. QEMU lets a misaligned vector access pass, but not a scalar VLDR. So one
// reads the stack, as far from a word's start as `address` is from an element's, and faults as the
// access would on a chip.
static void probe_alignment(Selector *s, Reg address, unsigned size) {
    Reg excess = temp_reg(s, CLASS_GPR), probe = temp_reg(s, CLASS_GPR);
    MIR(&s->b, INST_AND_IMM, mo_def(excess), mo_use(address), mo_imm((int64_t)low_bits(size)));
    MIR(&s->b, INST_ADD_REG, mo_def(probe), mo_use(REG_SP), mo_use(excess));
    MIR(&s->b, INST_VLDR_S, mo_def(temp_reg(s, CLASS_S)), mo_use(probe), mo_imm(-4))
        ->access.is_volatile = true;
}

static void check_address(Selector *s, const Inst *inst, unsigned size) {
    if (s->ctx->options.check_alignment && size > 0)
        probe_alignment(s, select_reg(s, inst_arg(inst, 0)), size);
}

static void check_lane_addresses(Selector *s, const Inst *inst, Reg base, Reg offsets) {
    Type type = data_of(inst)->type;
    unsigned size = element_size(type);
    if (!s->ctx->options.check_alignment || size == 0)
        return;
    Reg sums = temp_vector(s), excesses = temp_vector(s), worst = temp_reg(s, CLASS_GPR);
    with_size(MIR(&s->b, INST_VADD_R, mo_def(sums), mo_use(offsets), mo_use(base)), lane_size(type),
              false);
    MIR(&s->b, INST_VAND, mo_def(excesses), mo_use(sums),
        mo_use(splat_constant(s, lane_size(type), low_bits(size))));
    MInst *made =
        MIR(&s->b, INST_VMAXV, mo_def(worst), mo_use(constant_reg(s, 0)), mo_use(excesses));
    mask_last(s, with_size(made, lane_size(type), true), inst_arg(inst, inst->arg_count - 1));
    probe_alignment(s, worst, size);
}

// The mask has a bit for each byte, so smaller elements can stand in for misaligned ones.
static void select_contiguous(Selector *s, const Inst *inst) {
    static const InstKind rows[2][3] = {{INST_VLDR_IMM, INST_VLDRB_IMM, INST_VLDRH_IMM},
                                        {INST_VSTR_IMM, INST_VSTRB_IMM, INST_VSTRH_IMM}};
    Type type = data_of(inst)->type;
    InstKind row = rows[is_store(inst)][width_class(type)];
    unsigned size = lane_size(type);
    if (width_class(type) == 0)
        size = MIN(size, trailing_zeros(MAX(inst->access.align, 1U)));
    check_address(s, inst, MIN(size, element_size(type)));
    MOperand data = data_operand(s, inst);
    Address at = select_offset_address(s, inst_arg(inst, 0), row, size);
    finish_access(s, MIR(&s->b, row, data, at.base, mo_imm(at.offset)), inst, size);
}

static void select_gathered(Selector *s, const Inst *inst) {
    // By direction, by whether the offsets are scaled, and by `width_class`.
    static const InstKind rows[2][2][3] = {
        {{INST_VLDR_GATHER, INST_VLDRB_GATHER, INST_VLDRH_GATHER},
         {INST_VLDR_GATHER_SCALED, INST_VLDRB_GATHER, INST_VLDRH_GATHER_SCALED}},
        {{INST_VSTR_SCATTER, INST_VSTRB_SCATTER, INST_VSTRH_SCATTER},
         {INST_VSTR_SCATTER_SCALED, INST_VSTRB_SCATTER, INST_VSTRH_SCATTER_SCALED}},
    };
    Type type = data_of(inst)->type;
    bool scales =
        (inst->op == OP_GATHER_SCALED || inst->op == OP_SCATTER_SCALED) && element_size(type) > 0;
    MOperand data = data_operand(s, inst), base = use_of(s, inst_arg(inst, 0));
    MOperand offsets = use_of(s, inst_arg(inst, inst->arg_count - 2));
    if (scales)
        check_address(s, inst, element_size(type));
    else
        check_lane_addresses(s, inst, base.reg, offsets.reg);
    MInst *made = MIR(&s->b, rows[is_store(inst)][scales][width_class(type)], data, base, offsets);
    finish_access(s, made, inst, lane_size(type));
}

static RegClass group_class(uint32_t count) {
    return count == 2 ? CLASS_QQ : CLASS_QQQQ;
}

// Each stage fills a part of every vector, so the later ones update the group in place.
static void select_interleaved_load(Selector *s, const Inst *inst) {
    static const InstKind twos[] = {INST_VLD20, INST_VLD21};
    static const InstKind fours[] = {INST_VLD40, INST_VLD41, INST_VLD42, INST_VLD43};
    uint32_t count = inst->result_count;
    check_address(s, inst, element_size(data_of(inst)->type));
    MOperand base = use_of(s, inst_arg(inst, 0));
    Reg group = REG_NONE;
    for (uint32_t i = 0; i < count; i++) {
        InstKind row = (count == 2 ? twos : fours)[i];
        Reg next = temp_reg(s, group_class(count));
        MInst *made = i == 0 ? MIR(&s->b, row, mo_def(next), base)
                             : MIR(&s->b, row, mo_def(next), mo_use(group), base);
        with_size(made, lane_size(inst_result(inst)->type), false)->access = inst->access;
        group = next;
    }
    MOperand parts[5];
    for (uint32_t i = 0; i < count; i++)
        parts[i] = mo_def(result_reg(s, &inst->results[i]));
    parts[count] = mo_use(group);
    mir_build(&s->b, PSEUDO_SPLIT_PARTS, parts, count + 1);
}

static void select_interleaved_store(Selector *s, const Inst *inst) {
    static const InstKind twos[] = {INST_VST20, INST_VST21};
    static const InstKind fours[] = {INST_VST40, INST_VST41, INST_VST42, INST_VST43};
    uint32_t count = inst->arg_count - 1;
    check_address(s, inst, element_size(data_of(inst)->type));
    MOperand base = use_of(s, inst_arg(inst, 0));
    MOperand parts[5] = {mo_def(temp_reg(s, group_class(count)))};
    for (uint32_t i = 1; i <= count; i++)
        parts[i] = use_of(s, inst_arg(inst, i));
    mir_build(&s->b, PSEUDO_JOIN_PARTS, parts, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        MInst *made = MIR(&s->b, (count == 2 ? twos : fours)[i], mo_use(parts[0].reg), base);
        with_size(made, lane_size(data_of(inst)->type), false)->access = inst->access;
    }
}

void select_vector_memory(Selector *s, const Inst *inst) {
    Type type = data_of(inst)->type;
    if (type_is_mask(type) || type_lanes(type) < 4 || type_bytes(type) > 16)
        no_vector_instruction(inst);
    switch (inst->op) {
    case OP_LOAD_INTERLEAVED: select_interleaved_load(s, inst); break;
    case OP_STORE_INTERLEAVED: select_interleaved_store(s, inst); break;
    case OP_GATHER:
    case OP_GATHER_SCALED:
    case OP_SCATTER:
    case OP_SCATTER_SCALED: select_gathered(s, inst); break;
    default: select_contiguous(s, inst);
    }
}
