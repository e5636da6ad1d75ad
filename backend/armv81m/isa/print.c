// Fills in a row's syntax; insts.def lists the placeholders.
#include "backend/armv81m/isa/print.h"

#include <string.h>

#include "backend/armv81m/isa/fields.h"
#include "cc/support/floats.h"

// Numbers beyond this read better in hexadecimal.
enum { LARGEST_DECIMAL = 65535 };

typedef struct {
    Buffer *out;
    const McInst *inst;
    SymbolNamer namer;
    unsigned size;
} Printer;

void inst_print_address(Buffer *out, const McOperand *address, SymbolNamer namer) {
    if (address->kind == MC_LABEL)
        buffer_printf(out, ".L%lu", (unsigned long)address->label);
    else
        buffer_text(out, namer.symbol_name(namer.owner, address->symbol));
    if (address->part == PART_TLS_OFFSET)
        buffer_text(out, "(tpoff)");
    if (address->part == PART_TLS_BLOCK_OFFSET)
        buffer_text(out, "(tlsldo)");
    if (address->value != 0)
        buffer_printf(out, "%+ld", (long)sign_extend((uint64_t)address->value, 32));
}

static void print_list(Buffer *out, uint64_t units, FieldKind field) {
    bool has_singles = field == FIELD_S_LIST || field == FIELD_CLEAR_S_LIST;
    Reg first = field == FIELD_D_LIST ? REG_D0 : has_singles ? REG_S0 : REG_R0;
    unsigned count = has_singles ? 32 : 16;
    const char *separator = "";
    buffer_char(out, '{');
    for (Reg reg = first; reg < first + count; reg++) {
        if (units & reg_units(reg)) {
            buffer_printf(out, "%s%s", separator, reg_name(reg));
            separator = ", ";
        }
    }
    if (units & (reg_units(REG_FLAGS) | reg_units(REG_P0)))
        buffer_printf(out, "%s%s", separator, has_singles ? "vpr" : "apsr");
    buffer_char(out, '}');
}

static void print_register(Buffer *out, Reg reg) {
    if (reg < REG_QQ0 || reg >= REG_P0) {
        buffer_text(out, reg_name(reg));
        return;
    }
    for (unsigned i = 0; i < (reg < REG_QQQQ0 ? 2U : 4U); i++)
        buffer_printf(out, "%sq%u", i ? ", " : "{", reg_number(reg) + i);
    buffer_char(out, '}');
}

static void print_hex(Buffer *out, uint64_t value) {
    if (value >> 32)
        buffer_printf(out, "#0x%lx%08lx", (unsigned long)(value >> 32),
                      (unsigned long)(value & UINT32_MAX));
    else
        buffer_printf(out, "#0x%lx", (unsigned long)value);
}

// What VMOV can make is a multiple of 1/128, so seven decimal places are exact.
static void print_float(Buffer *out, uint64_t bits, unsigned width) {
    double value = float_from_bits(bits & low_bits(width), width);
    unsigned long scaled = (unsigned long)((value < 0 ? -value : value) * 1e7);
    unsigned long fraction = scaled % 10000000;
    int places = 7;
    for (; places > 1 && fraction % 10 == 0; places--)
        fraction /= 10;
    buffer_printf(out, "#%s%lu.%0*lu", value < 0 ? "-" : "", scaled / 10000000, places, fraction);
}

static void print_immediate(const Printer *printer, FieldKind field, int64_t value) {
    static const char shifts[][4] = {"lsl", "lsr", "asr", "ror"};
    Buffer *out = printer->out;
    switch (field) {
    case FIELD_SHIFT:
    case FIELD_SAT_SHIFT:
        buffer_printf(out, "%s #%u", shifts[shift_operand_kind(value)],
                      shift_operand_amount(value));
        break;
    case FIELD_COND:
    case FIELD_COND_NOT:
    case FIELD_VSEL_COND:
    case FIELD_VFCMP_COND: buffer_text(out, arm_cond_name((ArmCond)value)); break;
    case FIELD_VCMP_COND:
        buffer_text(out, value == ARM_HS ? "cs" : arm_cond_name((ArmCond)value));
        break;
    case FIELD_IT_MASK:
    case FIELD_VPT_MASK:
        for (unsigned i = 1; i < block_mask_length(value); i++)
            buffer_char(out, value >> i & 1 ? 'e' : 't');
        break;
    case FIELD_SYSTEM_REG: buffer_text(out, system_register_name(value)); break;
    case FIELD_FLOAT: print_float(out, (uint64_t)value, 8U << printer->size); break;
    case FIELD_VMOV_IMM:
    case FIELD_VMVN_IMM:
    case FIELD_VORR_IMM: print_hex(out, (uint64_t)value & low_bits(8U << printer->size)); break;
    case FIELD_LANE: buffer_printf(out, "%d", (int)value); break;
    default:
        if (field == FIELD_MODIFIED && (uint32_t)value > LARGEST_DECIMAL)
            print_hex(out, (uint32_t)value);
        else
            buffer_printf(out, "#%ld", (long)value);
    }
}

static void print_operand(const Printer *printer, unsigned index) {
    Buffer *out = printer->out;
    const McOperand *operand = &printer->inst->operands[index];
    FieldKind field = (FieldKind)inst_operand(printer->inst->kind, index).field;
    switch (operand->kind) {
    case MC_REG: print_register(out, operand->reg); break;
    case MC_LIST: print_list(out, operand->units, field); break;
    case MC_IMM: print_immediate(printer, field, operand->value); break;
    case MC_LABEL:
    case MC_SYMBOL:
        if (field == FIELD_HALFWORD)
            buffer_text(out, operand->part == PART_UPPER16 ? "#:upper16:" : "#:lower16:");
        inst_print_address(out, operand, printer->namer);
        break;
    case MC_OFFSET:
        if (field >= FIELD_LITERAL && !inst_has(printer->inst->kind, ROW_BRANCH) &&
            printer->inst->kind != INST_ADR && printer->inst->kind != INST_T_ADR)
            buffer_printf(out, "[pc, #%ld]", (long)operand->value);
        else
            buffer_printf(out, ".%+ld", (long)operand->value + 4);
        break;
    default: buffer_text(out, "<literal>");
    }
}

static char compare_type(const McInst *inst) {
    int64_t cond = inst->operands[2].value;
    if (cond == ARM_EQ || cond == ARM_NE)
        return 'i';
    return cond == ARM_HS || cond == ARM_HI ? 'u' : 's';
}

static void print_placeholder(const Printer *printer, char letter) {
    Buffer *out = printer->out;
    switch (letter) {
    case 'e': buffer_printf(out, "%u", 8U << printer->size); break;
    case 'u': buffer_char(out, printer->inst->is_unsigned ? 'u' : 's'); break;
    case 'k': buffer_char(out, compare_type(printer->inst)); break;
    case 'm': buffer_char(out, "bhwd"[printer->size]); break;
    case 'z': buffer_printf(out, "%u", printer->size); break;
    default: print_operand(printer, (unsigned)(letter - '0'));
    }
}

// Prints the syntax up to its end or one of `stops`, and returns the rest.
static const char *print_until(const Printer *printer, const char *syntax, const char *stops) {
    for (; !strchr(stops, *syntax); syntax++) {
        if (*syntax == '%')
            print_placeholder(printer, *++syntax);
        else if (*syntax == '(' && !printer->inst->operands[strchr(syntax, '%')[1] - '0'].value)
            syntax = strchr(syntax, ')');
        else if (*syntax != '(' && *syntax != ')')
            buffer_char(printer->out, *syntax);
    }
    return syntax;
}

static const char *print_mnemonic(const Printer *printer) {
    const McInst *inst = printer->inst;
    const char *rest = print_until(printer, inst_info(inst->kind)->syntax, ". ");
    if (inst->sets_flags && inst_has(inst->kind, ROW_MAY_SET_FLAGS | ROW_SETS_FLAGS_OUTSIDE_IT))
        buffer_char(printer->out, 's');
    buffer_text(printer->out, arm_cond_name((ArmCond)inst->cond));
    if (inst->vpt != VPT_NONE)
        buffer_char(printer->out, inst->vpt == VPT_THEN ? 't' : 'e');
    return print_until(printer, rest, " ");
}

void inst_print(Buffer *out, const McInst *inst, bool wide_suffix, SymbolNamer namer) {
    Printer printer = {out, inst, namer, inst_element_size(inst->kind, inst->size)};
    const char *rest = print_mnemonic(&printer);
    if (wide_suffix)
        buffer_text(out, ".w");
    print_until(&printer, rest, "");
}

bool inst_takes_wide_suffix(InstKind kind) {
    return kind != INST_ADDW && kind != INST_SUBW && kind != INST_MOVW;
}

bool inst_misread_by_gnu_as(const McInst *inst) {
    // It takes "vcvtne" for VCVTN in a VPT block.
    bool is_vcvtne =
        inst->cond == ARM_NE && strncmp(inst_info(inst->kind)->syntax, "vcvt.", 5) == 0;
    bool becomes_push = inst->kind == INST_STM_WB && inst->operands[0].reg == REG_SP;
    bool has_key = (inst->kind == INST_MRS || inst->kind == INST_MSR) &&
                   strncmp(system_register_name(inst->operands[1].value), "pac", 3) == 0;
    return is_vcvtne || becomes_push || has_key || inst_has(inst->kind, ROW_GNU_AS_MISREADS);
}
