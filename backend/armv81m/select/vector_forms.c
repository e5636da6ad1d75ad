// Mirrors what vector*.c and intrinsic.c accept. tests/unit/vector_forms.c holds them together.
#include "backend/armv81m/select/vector_forms.h"

#include "backend/armv81m/intrinsics.h"
#include "backend/armv81m/select/vector.h"
#include "cc/ir/intrinsic.h"
#include "cc/ir/print.h"
#include "cc/support/diag.h"

static bool is_full(Type type) {
    return !type_is_mask(type) && type_bytes(type) == INTRINSIC_VECTOR_BYTES;
}

static bool has_register(Type type) {
    if (!type_is_vector(type))
        return true;
    if (type_is_mask(type))
        return type_lanes(type) <= INTRINSIC_VECTOR_BYTES;
    return type_element(type) != TYPE_PTR && type_lanes(type) >= 4 &&
           type_bytes(type) <= INTRINSIC_VECTOR_BYTES;
}

// The first vector among the arguments and results, or TYPE_VOID.
static Type first_vector(const Inst *inst, bool (*is_wanted)(Type)) {
    for (uint32_t i = 0; i < inst->arg_count + inst->result_count; i++) {
        Type type =
            i < inst->arg_count ? inst_arg(inst, i)->type : inst->results[i - inst->arg_count].type;
        if (type_is_vector(type) && is_wanted(type))
            return type;
    }
    return TYPE_VOID;
}

static bool is_not_full(Type type) {
    return !is_full(type);
}

static bool lacks_register(Type type) {
    return !has_register(type);
}

static bool is_narrow(Type type) {
    return !type_is_mask(type) && !is_full(type);
}

static bool has_comparison(const Inst *inst) {
    if (!is_full(inst_arg(inst, 0)->type) || inst->cond == COND_FORD || inst->cond == COND_FUNO)
        return false;
    bool needs_two = inst->op == OP_FCMP && (inst->cond == COND_FONE || inst->cond == COND_FUEQ);
    return !needs_two || (inst->flags & FLAG_FINITE);
}

static bool has_mask_form(const Inst *inst) {
    switch (inst->op) {
    case OP_ICMP:
    case OP_FCMP: return has_comparison(inst);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SELECT:
    case OP_FREEZE:
    case OP_SPLAT:
    case OP_ACTIVE_MASK:
    case OP_BITS_MASK: return true;
    default: return false;
    }
}

static bool has_conversion(const Inst *inst) {
    Type source = inst_arg(inst, 0)->type;
    unsigned from = type_bits(source), to = type_bits(inst_result(inst)->type);
    switch (inst->op) {
    case OP_STRUNC_SAT:
    case OP_UTRUNC_SAT:
    case OP_SUTRUNC_SAT: return from == 2 * to;
    case OP_SITOFP:
    case OP_UITOFP: return from == to;
    case OP_FPTOSI:
    case OP_FPTOUI: return from >= to;
    default: return true;
    }
}

static bool has_access(const Inst *inst) {
    Type data = (inst->result_count > 0 ? &inst->results[0] : inst_arg(inst, 1))->type;
    bool is_aligned = inst->access.align >= type_bits(data) / 8;
    switch (inst->op) {
    case OP_LOAD:
    case OP_STORE:
    case OP_MASKED_LOAD:
    case OP_MASKED_STORE: return is_full(data) || is_aligned;
    case OP_LOAD_INTERLEAVED:
    case OP_STORE_INTERLEAVED: return is_full(data) && is_aligned;
    default: return is_full(inst_arg(inst, inst->arg_count - 2)->type) && is_aligned;
    }
}

// `sum_bits` is the width of the scalar, or of a pair of them.
static bool has_reduction(const Inst *inst, unsigned sum_bits) {
    Type vector = inst_arg(inst, inst->arg_count - 2)->type;
    if (!is_full(vector) || sum_bits <= 32)
        return is_full(vector);
    switch (inst->op) {
    case OP_PAIR_REDUCE_SADD:
    case OP_PAIR_REDUCE_UADD: return type_bits(vector) == 32;
    case OP_PAIR_REDUCE_SDOT:
    case OP_PAIR_REDUCE_UDOT: return type_bits(vector) >= 16;
    default: return false;
    }
}

static bool has_data_form(const Inst *inst) {
    Type type = inst_result(inst)->type;
    switch (inst->op) {
    case OP_SDIV:
    case OP_UDIV:
    case OP_SREM:
    case OP_UREM:
    case OP_FDIV:
    case OP_FSQRT:
    case OP_CTZ:
    case OP_POPCOUNT:
    case OP_IS_CONSTANT: return false;
    case OP_ROTR:
    case OP_SHL_INSERT:
    case OP_SHR_INSERT: return value_is_number(inst_arg(inst, inst->arg_count - 1));
    case OP_SMUL_TOP:
    case OP_UMUL_TOP: return type_bits(type) > 8;
    case OP_IOTA: return type_is_int(type);
    case OP_EXTRACT: return !type_is_mask(inst_arg(inst, 0)->type);
    case OP_REINTERPRET:
    case OP_SHIFT_IN:
    case OP_COMPLEX_ADD:
    case OP_COMPLEX_MUL:
    case OP_COMPLEX_FMA: return !first_vector(inst, is_narrow);
    case OP_PAIR_REDUCE_SADD:
    case OP_PAIR_REDUCE_UADD:
    case OP_PAIR_REDUCE_SDOT:
    case OP_PAIR_REDUCE_UDOT: return has_reduction(inst, 64);
    default: break;
    }
    if (op_has(inst->op, OP_IS_REDUCTION))
        return has_reduction(inst, type_bits(type));
    return op_table[inst->op].shape != SHAPE_CONVERT || has_conversion(inst);
}

static bool has_form(const Inst *inst) {
    if (inst->op == OP_CALL || inst->op == OP_RETURN || inst->op == OP_ASM)
        return !first_vector(inst, is_not_full);
    if (!is_vector_inst(inst))
        return true;
    if (op_has(inst->op, OP_HAS_ACCESS))
        return has_access(inst);
    return type_is_mask(inst->results[0].type) ? has_mask_form(inst) : has_data_form(inst);
}

static bool is_offered(Op op, InstKind instruction) {
    for (const IntrinsicRow *row = mve_intrinsics; row->name[0]; row++)
        if (row->instruction == instruction)
            return op_is_intrinsic((Op)row->ops[LANES_SIGNED]) ? row->ops[LANES_SIGNED] == op
                                                               : op == OP_INTRINSIC;
    return false;
}

static bool suits_operand(IntrinsicCode code, unsigned index, const Value *value) {
    InstKind row = (InstKind)code.instruction;
    RegClass reg_class = (RegClass)inst_operand(row, index).reg_class;
    if (reg_class == CLASS_Q)
        return type_is_vector(value->type) && is_full(value->type);
    if (reg_class != CLASS_NONE)
        return !type_is_vector(value->type) && type_bits(value->type) <= 32;
    if (!value_is_number(value) || value->type != TYPE_I32)
        return false;
    bool shifts_whole_lane =
        (row == INST_VSHLLB || row == INST_VSHLLT) && value->bits == 8U << code.size;
    return shifts_whole_lane || inst_accepts_immediate(row, code.size, index, value_signed(value));
}

static bool has_intrinsic(const Machine *machine, const Inst *inst) {
    IntrinsicCode code = intrinsic_code_unpack(inst_arg(inst, 0)->bits);
    InstKind row = (InstKind)code.instruction;
    if (row == INST_NONE || !is_offered(inst->op, row))
        return false;
    const InstInfo *info = inst_info(row);
    uint32_t inputs = (uint32_t)info->operand_count - info->result_count;
    uint32_t carry = inst_has(row, ROW_READS_FP_FLAGS),
             carry_out = inst_has(row, ROW_SETS_FP_FLAGS);
    bool gives_vector = info->result_count > 0 && inst_operand(row, 0).reg_class == CLASS_Q;
    bool holds = machine_has(machine, info->features | FEATURE_MVE) &&
                 inst_accepts_size(row, inst_element_size(row, code.size)) &&
                 inst->arg_count == 1 + inputs + carry + code.is_masked + code.merges &&
                 inst->result_count <= info->result_count + carry_out &&
                 inst->result_count >= (carry_out ? 2 : gives_vector);
    for (uint32_t i = 0; holds && i < inst->result_count; i++)
        holds = i < info->result_count ? suits_operand(code, i, &inst->results[i])
                                       : inst->results[i].type == TYPE_I32;
    for (uint32_t i = 0; holds && i < inputs; i++)
        holds = suits_operand(code, info->result_count + i, inst_arg(inst, 1 + i));
    uint32_t next = 1 + inputs;
    return holds && (!carry || inst_arg(inst, next++)->type == TYPE_I32) &&
           (!code.is_masked ||
            (inst_has(row, ROW_VPT_PREDICABLE) && type_is_mask(inst_arg(inst, next++)->type))) &&
           (!code.merges || (code.is_masked && gives_vector &&
                             inst_arg(inst, next)->type == inst->results[0].type));
}

static bool report_type(Diagnostics *diag, SourceLoc loc, const Func *func, Type type,
                        const char *problem) {
    Buffer text = {0};
    ir_print_type(&text, type);
    diag_error(diag, loc, "'%s' has a vector of type %s, which %s", func->symbol->name->text,
               text.data, problem);
    buffer_free(&text);
    return false;
}

static bool check_type(Diagnostics *diag, SourceLoc loc, const Func *func, Type type) {
    return has_register(type) || report_type(diag, loc, func, type, "no register holds");
}

static bool check_inst(Diagnostics *diag, const Machine *machine, const Inst *inst) {
    const Func *func = inst->block->func;
    if (!check_type(diag, inst->loc, func, first_vector(inst, lacks_register)))
        return false;
    if (op_is_intrinsic(inst->op) ? has_intrinsic(machine, inst) : has_form(inst))
        return true;
    diag_error(diag, inst->loc, "no vector instruction does this '%s' in '%s'",
               op_table[inst->op].text, func->symbol->name->text);
    return false;
}

static bool check_params(Diagnostics *diag, const Block *block) {
    const Func *func = block->func;
    SourceLoc loc = block == func->entry ? func->symbol->loc : block->hints.loc;
    for (uint32_t i = 0; i < block->params.count; i++) {
        Type type = block->params.items[i]->type;
        if (!check_type(diag, loc, func, type))
            return false;
        if (block == func->entry && type_is_vector(type) && !is_full(type))
            return report_type(diag, loc, func, type, "no calling convention passes");
    }
    return true;
}

static void check_function(Diagnostics *diag, const Machine *machine, const Func *func) {
    FOR_BLOCKS(block, func) {
        if (!check_params(diag, block))
            return;
        FOR_INSTS(inst, block)
            if (!check_inst(diag, machine, inst))
                return;
    }
}

void check_vector_forms(Context *ctx, const Unit *unit) {
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        const Symbol *symbol = unit->symbols.items[i];
        bool is_general = symbol->flags & SYMBOL_GENERAL_REGS_ONLY;
        const Target *target = is_general ? ctx->target->general_regs_only : ctx->target;
        if (symbol->body)
            check_function(ctx->diag, target->machine, symbol->body);
    }
}
