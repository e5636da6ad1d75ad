// Selection of inline assembly that has no instruction: only its operands and clobbers matter.
#include <ctype.h>
#include <string.h>

#include "backend/armv81m/select/selector.h"
#include "cc/support/diag.h"

static Reg register_named(const char *name) {
    static const struct {
        char name[8];
        Reg reg;
    } aliases[] = {{"cc", REG_FLAGS}, {"vfpcc", REG_FP_FLAGS}, {"sb", REG_R9},  {"sl", REG_R10},
                   {"fp", REG_R11},   {"ip", REG_R12},         {"r13", REG_SP}, {"r14", REG_LR},
                   {"r15", REG_PC},   {"vpr", REG_P0}};
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(aliases[i].name, name) == 0)
            return aliases[i].reg;
    for (Reg reg = REG_R0; reg <= REG_P0; reg++)
        if (strcmp(reg_name(reg), name) == 0)
            return reg;
    return REG_NONE;
}

static uint64_t clobbered_units(Selector *s, const Inst *inst) {
    uint64_t units = UNITS_FLAGS;
    for (uint32_t i = 0; i < inst->assembly->clobber_count; i++) {
        const char *written = inst->assembly->clobbers[i];
        char name[8] = "";
        for (size_t k = 0; k + 1 < sizeof name && written[k]; k++)
            name[k] = (char)tolower((unsigned char)written[k]);
        Reg reg = register_named(name);
        if (reg == REG_NONE)
            diag_error(s->ctx->diag, inst->loc, "unknown register name '%s' in 'asm'", written);
        else if (reg != REG_SP && reg != REG_PC &&
                 (reg_is_core(reg) || machine_has(s->machine, FEATURE_FP_REGS)))
            units |= reg_units(reg);
    }
    return units & ~s->func->reserved_units;
}

static MOperand constrained(const Selector *s, MOperand operand, const AsmOperand *constraint) {
    bool is_core = class_is_core(mir_reg_class(s->func, operand.reg));
    operand.early_clobber = constraint->early_clobber && operand.is_def;
    return is_core && constraint->letter == 'l' ? mo_in_class(operand, CLASS_LOW) : operand;
}

// The index among the results of the output that is operand `position`.
static uint32_t result_index(const Assembly *assembly, uint32_t position) {
    uint32_t index = 0;
    for (uint32_t i = 0; i < position; i++)
        index += assembly->operands[i].role == ASM_OUTPUT;
    return index;
}

static MOperand input_operand(Selector *s, const Inst *inst, const AsmOperand *constraint,
                              Value *value) {
    Reg reg = select_reg(s, value);
    if (constraint->tied_to < 0)
        return constrained(s, mo_use(reg), constraint);
    uint32_t index = result_index(inst->assembly, (uint32_t)constraint->tied_to);
    RegClass wanted = mir_reg_class(s->func, result_reg(s, &inst->results[index]));
    if (wanted == mir_reg_class(s->func, reg))
        return mo_tied(reg, index);
    Reg moved = temp_reg(s, wanted);
    if (wanted == CLASS_D || mir_reg_class(s->func, reg) == CLASS_D) {
        diag_error(s->ctx->diag, inst->loc, "tied 'asm' operands differ in size");
        MIR(&s->b, PSEUDO_UNDEF, mo_def(moved));
    } else {
        emit_copy(s, moved, reg);
    }
    return mo_tied(moved, index);
}

// Whether the core registers that are neither clobbered nor reserved can hold the operands.
static bool operands_fit(const Selector *s, const MOperand *operands, uint32_t count,
                         uint64_t clobbers) {
    unsigned inputs = 0, outputs = 0, low = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!class_is_core(mir_reg_class(s->func, operands[i].reg)))
            continue;
        outputs += operands[i].is_def;
        inputs += !operands[i].is_def || operands[i].early_clobber;
        low += operands[i].reg_class == CLASS_LOW;
    }
    uint64_t usable = (uint64_t)0x5fff & ~clobbers & ~s->func->reserved_units;
    return MAX(inputs, outputs) <= count_ones(usable) && low <= count_ones(usable & 0xff);
}

void select_assembly(Selector *s, Inst *inst) {
    const Assembly *assembly = inst->assembly;
    MOperand *operands = NEW_ARRAY(s->ctx->scratch, MOperand, assembly->operand_count);
    uint32_t count = inst->result_count, outputs = 0, inputs = 0;
    for (uint32_t i = 0; i < assembly->operand_count; i++) {
        const AsmOperand *constraint = &assembly->operands[i];
        if (constraint->role == ASM_OUTPUT) {
            operands[outputs] =
                constrained(s, mo_def(result_reg(s, &inst->results[outputs])), constraint);
            outputs++;
            continue;
        }
        Value *value = inst_arg(inst, inputs++);
        if (constraint->role == ASM_INPUT)
            operands[count++] = input_operand(s, inst, constraint, value);
        else if (constraint->role == ASM_IMMEDIATE && !value_is_constant(see_through(value)))
            diag_error(s->ctx->diag, inst->loc, "'asm' operand %u must be a constant", (unsigned)i);
    }
    uint64_t clobbers = clobbered_units(s, inst);
    if (operands_fit(s, operands, count, clobbers)) {
        mir_build(&s->b, PSEUDO_ASM, operands, count)->clobbers = clobbers;
        return;
    }
    diag_error(s->ctx->diag, inst->loc, "this 'asm' needs more registers than there are");
    for (uint32_t i = 0; i < outputs; i++)
        MIR(&s->b, PSEUDO_UNDEF, mo_def(operands[i].reg));
}
