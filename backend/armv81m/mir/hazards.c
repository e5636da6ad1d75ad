#include "backend/armv81m/mir/hazards.h"

static const char *operand_hazard(const MInst *inst) {
    InstKind kind = (InstKind)inst->kind;
    const InstInfo *info = inst_info(kind);
    uint64_t results = 0;
    for (uint32_t i = 0; i < info->operand_count; i++) {
        if (inst->operands[i].kind != MO_REG)
            continue;
        OperandInfo wanted = inst_operand(kind, i);
        Reg reg = minst_reg(inst, i);
        Reg also = wanted.tied_to == NOT_TIED ? wanted.also
                                              : inst_operand(kind, (unsigned)wanted.tied_to).also;
        if (!class_contains((RegClass)wanted.reg_class, reg) && reg != also)
            return "a register is not allowed there";
        if (wanted.is_result && (results & reg_units(reg)))
            return "two results share a register";
        results |= wanted.is_result ? reg_units(reg) : 0;
    }
    bool stores_base = (info->flags & ROW_WRITES_BACK) && (info->flags & ROW_STORES) &&
                       inst->operands[1].kind == MO_REG && inst->operands[1].tied_to == NOT_TIED &&
                       minst_reg(inst, 1) == minst_reg(inst, 0);
    return stores_base ? "a written-back base is also the data" : NULL;
}

// The bytes to which each lane of a vector access must be aligned.
static unsigned alignment_needed(const MInst *inst) {
    switch (inst->kind) {
    case INST_VLDR_IMM:
    case INST_VLDR_PRE:
    case INST_VLDR_POST:
    case INST_VSTR_IMM:
    case INST_VSTR_PRE:
    case INST_VSTR_POST:
    case INST_VLDR_GATHER:
    case INST_VLDR_GATHER_SCALED:
    case INST_VSTR_SCATTER:
    case INST_VSTR_SCATTER_SCALED: return 1U << MIN(inst->size, 2);
    case INST_VLDRH_IMM:
    case INST_VLDRH_PRE:
    case INST_VLDRH_POST:
    case INST_VSTRH_IMM:
    case INST_VSTRH_PRE:
    case INST_VSTRH_POST:
    case INST_VLDRH_GATHER:
    case INST_VLDRH_GATHER_SCALED:
    case INST_VSTRH_SCATTER:
    case INST_VSTRH_SCATTER_SCALED: return 2;
    default: return 1;
    }
}

static bool is_tail_end(const MInst *inst) {
    return inst->kind == INST_LETP || inst->kind == PSEUDO_TAIL_END;
}

// Whether the way into a tail loop from `block` passes its start, with nothing after that which the
// mask would spoil or which would spoil the mask.
static bool starts_tail(const MBlock *block, const MInst *end) {
    bool is_spoilt = false;
    for (unsigned hops = 0; hops < 2; hops++) {
        for (const MInst *inst = block->last; inst; inst = inst->prev) {
            if (inst->kind == PSEUDO_TAIL_START)
                return true; // the expansion will find it a safe place
            if (inst->kind == INST_DLSTP || inst->kind == INST_WLSTP)
                return !is_spoilt && inst->size == end->size;
            MEffects effects = minst_effects(inst);
            is_spoilt |= (effects.flags & (ROW_VPT_PREDICABLE | ROW_CALL | ROW_SIDE_EFFECTS)) ||
                         (effects.defs & reg_units(REG_LR));
        }
        if (block->preds.count != 1 || block->succs.count != 1)
            return false;
        block = block->preds.items[0];
    }
    return false;
}

static const char *tail_loop_hazard(const MInst *inst) {
    const MBlock *block = inst->block;
    if (!is_tail_end(inst)) {
        if (minst_has(inst, ROW_CALL) || (minst_effects(inst).defs & reg_units(REG_LR)))
            return "lr is written in a tail loop";
        if (inst->kind == PSEUDO_ASM)
            return "assembly is in a tail loop";
        bool leaves = minst_is_terminator(inst) && !(inst->prev && is_tail_end(inst->prev));
        return leaves ? "a tail loop is left without LETP" : NULL;
    }
    if (inst->operands[2].block != block)
        return "a tail loop is not one block";
    for (uint32_t i = 0; i < block->preds.count; i++)
        if (block->preds.items[i] != block && !starts_tail(block->preds.items[i], inst))
            return "a tail loop is not properly started";
    return NULL;
}

// A start's block, or the one after it for WLSTP, must lead straight into its loop.
static bool leads_to_tail_loop(const MInst *start) {
    const MBlock *block = start->block;
    for (unsigned hops = 0; hops < 2 && block->last->kind == INST_B; hops++) {
        if (block->succs.count > (hops == 0 && start->kind == INST_WLSTP ? 2U : 1U))
            return false;
        block = block->last->operands[0].block;
        if (block->is_tail_predicated)
            return true;
    }
    return false;
}

static const char *block_hazard(const MInst *inst) {
    const MInst *header = inst;
    while (header->prev && header->prev->glued)
        header = header->prev;
    bool is_in_block = header->kind == PSEUDO_BUNDLE && minst_has(header->next, ROW_OPENS_BLOCK);
    bool needs_block = inst->vpt != VPT_NONE || (inst->cond != ARM_AL && inst->kind != INST_B_COND);
    return needs_block && !is_in_block ? "a predicated instruction is in no block" : NULL;
}

const char *minst_hazard(const MInst *inst) {
    const char *problem = mkind_is_pseudo(inst->kind) ? NULL : operand_hazard(inst);
    if (!problem && inst->access.align && inst->access.align < alignment_needed(inst))
        problem = "a vector access may be misaligned";
    if (!problem && inst->block->is_tail_predicated)
        problem = tail_loop_hazard(inst);
    else if (!problem && is_tail_end(inst))
        problem = "LETP ends a block that is no tail loop";
    if (!problem && (inst->kind == INST_DLSTP || inst->kind == INST_WLSTP) &&
        !leads_to_tail_loop(inst))
        problem = "tail predication starts outside its loop";
    if (!problem && inst->block->func->has_all_blocks)
        problem = block_hazard(inst);
    return problem;
}
