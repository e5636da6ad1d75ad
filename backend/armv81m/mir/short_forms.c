#include "backend/armv81m/mir/short_forms.h"

#include <stdlib.h>

bool is_short_if_updating(const MInst *inst) {
    switch (inst->kind) {
    case INST_AND_REG:
    case INST_ORR_REG:
    case INST_EOR_REG:
    case INST_BIC_REG:
    case INST_ADC_REG:
    case INST_SBC_REG:
    case INST_LSL_REG:
    case INST_LSR_REG:
    case INST_ASR_REG:
    case INST_ROR_REG:
    case INST_MUL: return true;
    case INST_ADD_IMM:
    case INST_SUB_IMM:
        return llabs(inst->operands[2].imm) > 7 && llabs(inst->operands[2].imm) < 256;
    default: return false;
    }
}

static bool offset_is_short(const MInst *inst, int64_t unit) {
    int64_t offset = inst->operands[2].imm;
    return inst->operands[1].kind == MO_FRAME ? unit == 4 : offset >= 0 && offset < 32 * unit;
}

bool is_short_if_low(const MInst *inst) {
    switch (inst->kind) {
    case INST_LDR_IMM:
    case INST_STR_IMM: return offset_is_short(inst, 4);
    case INST_LDRH_IMM:
    case INST_STRH_IMM: return offset_is_short(inst, 2);
    case INST_LDRB_IMM:
    case INST_STRB_IMM: return offset_is_short(inst, 1);
    case INST_LDR_REG:
    case INST_STR_REG:
    case INST_LDRH_REG:
    case INST_STRH_REG:
    case INST_LDRSH_REG:
    case INST_LDRB_REG:
    case INST_STRB_REG:
    case INST_LDRSB_REG: return inst->operands[3].imm == 0;
    case INST_ADD_IMM:
    case INST_SUB_IMM: return llabs(inst->operands[2].imm) < 256;
    case INST_CMP_IMM:
    case INST_MOV_IMM: return inst->operands[1].imm >= 0 && inst->operands[1].imm < 256;
    case INST_RSB_IMM:
    case INST_UXTB:
    case INST_UXTH:
    case INST_SXTB:
    case INST_SXTH: return inst->operands[2].imm == 0;
    case PSEUDO_CONSTANT:
        return inst->operands[1].kind != MO_IMM || (uint64_t)inst->operands[1].imm < 256 ||
               (uint64_t)inst->operands[1].imm > UINT16_MAX;
    case PSEUDO_FRAME_ADDRESS:
    case INST_ADD_REG:
    case INST_SUB_REG:
    case INST_LSL_IMM:
    case INST_LSR_IMM:
    case INST_ASR_IMM:
    case INST_MVN_REG:
    case INST_TST_REG:
    case INST_REV: return true;
    default: return is_short_if_updating(inst);
    }
}

unsigned guess_size(const MInst *inst) {
    bool is_low = true;
    FOR_OPERANDS(operand, inst) {
        is_low &= operand->kind != MO_REG || reg_is_low(operand->reg) || operand->reg == REG_SP;
        if (operand->kind == MO_LIST)
            return operand->units & ~(uint64_t)0xc0ff ? 4 : 2;
    }
    switch (inst->kind) {
    case INST_B:
    case INST_B_COND:
    case INST_MOV_REG:
    case INST_CMP_REG:
    case PSEUDO_RETURN: return 2;
    case INST_LDR_LIT: return is_low ? 2 : 4;
    default: return is_low && is_short_if_low(inst) ? 2 : 4;
    }
}
