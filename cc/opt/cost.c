#include "cc/opt/cost.h"

enum { DIVIDE_TIME = 8, FLOAT_DIVIDE_TIME = 15, DOUBLE_TIME = 15, LIBRARY_CALL_SIZE = 4 };

static bool is_wide(const Inst *inst) {
    return (inst->result_count > 0 && inst_result(inst)->type == TYPE_I64) ||
           (inst->arg_count > 0 && inst_arg(inst, inst->arg_count - 1)->type == TYPE_I64);
}

unsigned cost_of_inst(const Inst *inst) {
    switch (inst->op) {
    case OP_TRUNC:
    case OP_PTRTOINT:
    case OP_INTTOPTR:
    case OP_FREEZE:
    case OP_FNEG:
    case OP_SLOT_END:
    case OP_JUMP:
    case OP_RETURN:
    case OP_UNREACHABLE: return 0;
    case OP_ZEXT:
    case OP_SEXT: return !value_match(inst_arg(inst, 0), OP_LOAD);
    case OP_PTR_ADD: return !value_is_number(inst_arg(inst, 1));
    case OP_CALL: return inst->arg_count + 1;
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET:
    case OP_ASM: return LIBRARY_CALL_SIZE;
    case OP_SWITCH: return 2 + inst->block->succs.count;
    case OP_SREM:
    case OP_UREM: return is_wide(inst) ? LIBRARY_CALL_SIZE : 2;
    case OP_LOAD:
    case OP_STORE: return 1U + (inst_arg(inst, 0)->kind == VALUE_SYMBOL);
    default: return 1U + is_wide(inst);
    }
}

unsigned cost_of_block(const Block *block) {
    unsigned size = 0;
    for (const Inst *inst = block->first; inst; inst = inst->next)
        size += cost_of_inst(inst);
    return size;
}

unsigned cost_of_blocks(const BlockVec *blocks) {
    unsigned size = 0;
    for (uint32_t i = 0; i < blocks->count; i++)
        size += cost_of_block(blocks->items[i]);
    return size;
}

unsigned cost_in_cycles(const Inst *inst) {
    switch (inst->op) {
    case OP_SDIV:
    case OP_UDIV:
    case OP_SREM:
    case OP_UREM: return is_wide(inst) ? 8 * DIVIDE_TIME : DIVIDE_TIME;
    case OP_FDIV:
    case OP_FSQRT: return FLOAT_DIVIDE_TIME;
    case OP_FADD:
    case OP_FSUB:
    case OP_FMUL:
    case OP_FMA: return inst_result(inst)->type == TYPE_F64 ? DOUBLE_TIME : 1;
    case OP_FPTOSI:
    case OP_FPTOUI:
    case OP_SITOFP:
    case OP_UITOFP: return is_wide(inst) ? 8 * DIVIDE_TIME : 2;
    default: return cost_of_inst(inst);
    }
}
