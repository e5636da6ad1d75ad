#include "backend/armv81m/mir/print.h"

#include <ctype.h>

static void print_reg(Reg reg, Buffer *out) {
    if (reg_is_virtual(reg))
        buffer_printf(out, "%%%u", (unsigned)vreg_index(reg));
    else
        buffer_text(out, reg_name(reg));
}

static void print_list(uint64_t units, Buffer *out) {
    for (const char *separator = "{"; units; units &= units - 1, separator = ", ") {
        unsigned unit = trailing_zeros(units);
        Reg reg = unit < UNIT_S0 ? REG_R0 + unit : REG_S0 + unit - UNIT_S0;
        buffer_printf(out, "%s%s", separator, reg_name(reg));
    }
    buffer_char(out, '}');
}

static void print_reg_operand(const MFunc *func, const MOperand *operand, Buffer *out) {
    print_reg(operand->reg, out);
    if (!reg_is_virtual(operand->reg))
        return;
    if (operand->is_def)
        buffer_printf(out, ": %s", class_name(mir_reg_class(func, operand->reg)));
    if (operand->is_def && vreg_info(func, operand->reg)->active_lanes_only)
        buffer_text(out, " active");
    if (operand->fixed)
        buffer_printf(out, " in %s", reg_name(operand->fixed));
    if (operand->tied_to != NOT_TIED)
        buffer_text(out, " tied");
}

static void print_operand(const MFunc *func, const MOperand *operand, Buffer *out) {
    switch ((MOperandKind)operand->kind) {
    case MO_REG: print_reg_operand(func, operand, out); break;
    case MO_IMM: buffer_printf(out, "#%lld", (long long)operand->imm); break;
    case MO_BLOCK: buffer_printf(out, "b%u", (unsigned)operand->block->id); break;
    case MO_FRAME: buffer_printf(out, "frame%u", (unsigned)operand->frame_object); break;
    case MO_LIST: print_list(operand->units, out); break;
    case MO_SYMBOL:
        buffer_printf(out, "@%s", operand->symbol->name->text);
        if (operand->offset)
            buffer_printf(out, "%+d", (int)operand->offset);
        break;
    case MO_LITERAL:
        buffer_text(out, "=0x");
        for (uint32_t i = operand->literal_size; i-- > 0;)
            buffer_printf(out, "%02x", operand->bytes[i]);
        break;
    }
}

static void print_name(const MInst *inst, Buffer *out) {
    if (mkind_is_pseudo(inst->kind)) {
        buffer_text(out, pseudo_text(inst->kind));
    } else {
        const InstKind kind = (InstKind)inst->kind;
        for (const char *c = inst_info(kind)->name; *c; c++)
            buffer_char(out, (char)tolower((unsigned char)*c));
        if (count_ones(inst_types(kind)->sizes) > 1)
            buffer_printf(out, ".%s%u", inst->is_unsigned ? "u" : "", 8U << inst->size);
    }
    if (inst->sets_flags)
        buffer_text(out, ".s");
    if (inst->cond != ARM_AL)
        buffer_printf(out, ".%s", arm_cond_name((ArmCond)inst->cond));
    if (inst->vpt != VPT_NONE)
        buffer_text(out, inst->vpt == VPT_THEN ? ".then" : ".else");
    if (inst->whole)
        buffer_text(out, ".whole");
}

static void print_units(const char *label, uint64_t units, Buffer *out) {
    buffer_printf(out, " %s", label);
    uint64_t plain = units & low_bits(UNIT_P0);
    if (plain) {
        buffer_char(out, ' ');
        print_list(plain, out);
    }
    for (Reg reg = REG_P0; reg <= REG_FP_FLAGS; reg++)
        if (units & reg_units(reg))
            buffer_printf(out, " %s", reg_name(reg));
}

void minst_print(const MInst *inst, Buffer *out) {
    const MFunc *func = inst->block->func;
    const char *separator = "";
    FOR_OPERANDS(operand, inst) {
        if (operand_is_def(operand)) {
            buffer_text(out, separator);
            print_operand(func, operand, out);
            separator = ", ";
        }
    }
    buffer_text(out, *separator ? " = " : "");
    print_name(inst, out);
    separator = " ";
    FOR_OPERANDS(operand, inst) {
        if (!operand_is_def(operand)) {
            buffer_text(out, separator);
            print_operand(func, operand, out);
            separator = ", ";
        }
    }
    if (inst->kind == PSEUDO_BUNDLE) {
        print_units("uses", inst->summary->uses, out);
        print_units("defines", inst->summary->defs, out);
    }
}

static void print_block(const MBlock *block, Buffer *out) {
    buffer_printf(out, "b%u", (unsigned)block->id);
    for (uint32_t i = 0; i < block->params.count; i++) {
        buffer_text(out, i == 0 ? "(" : ", ");
        print_reg(block->params.items[i], out);
        buffer_printf(out, ": %s", class_name(mir_reg_class(block->func, block->params.items[i])));
    }
    buffer_printf(out, "%s: ; frequency %u%s\n", block->params.count ? ")" : "",
                  (unsigned)block->frequency, block->is_tail_predicated ? ", tail-predicated" : "");
    FOR_EVERY_MINST(inst, block) {
        buffer_text(out, inst->prev && inst->prev->glued ? "    | " : "    ");
        minst_print(inst, out);
        buffer_char(out, '\n');
    }
}

void mir_print(const MFunc *func, Buffer *out) {
    buffer_printf(out, "machine function @%s {\n", func->source->symbol->name->text);
    FOR_MBLOCKS(block, func)
        print_block(block, out);
    buffer_text(out, "}\n");
}
