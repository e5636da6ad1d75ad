#include "backend/armv81m/mir/verify.h"

#include "backend/armv81m/mir/bundle.h"
#include "backend/armv81m/mir/dom.h"
#include "backend/armv81m/mir/hazards.h"
#include "backend/armv81m/mir/print.h"

typedef struct {
    const MBlock *block;
    uint32_t position; // within it; a parameter's is 0
} Definition;

typedef struct {
    Context *ctx;
    MFunc *func;
    MDomTree dom;
    Definition *definitions; // by virtual register
} Verifier;

static void require(bool holds, const MInst *inst, const char *problem) {
    if (!holds) {
        Buffer text = {0};
        minst_print(inst, &text);
        internal_error("%s, in b%u: %s", problem, (unsigned)inst->block->id, buffer_string(&text));
    }
}

static bool lists(const MBlockVec *blocks, const MBlock *block) {
    for (uint32_t i = 0; i < blocks->count; i++)
        if (blocks->items[i] == block)
            return true;
    return false;
}

static void verify_edges(const Verifier *v, const MBlock *block, uint32_t *marks) {
    uint32_t listed = 2 * block->id + 1, named = listed + 1, named_count = 0;
    for (uint32_t i = 0; i < block->succs.count; i++) {
        const MBlock *succ = block->succs.items[i];
        require(marks[succ->id] != listed, block->last, "a successor is listed twice");
        require(succ->preds.count > 64 || lists(&succ->preds, block), block->last,
                "a successor does not know this predecessor");
        marks[succ->id] = listed;
        const MInst *args = v->func->is_allocated ? NULL : mblock_succ_args(block, succ);
        require(v->func->is_allocated || (args ? args->operand_count - 1 : 0) == succ->params.count,
                block->last, "a successor gets the wrong number of arguments");
    }
    for (const MInst *inst = mblock_first_terminator(block); inst; inst = inst->next) {
        FOR_OPERANDS(operand, inst) {
            if (operand->kind != MO_BLOCK || !minst_is_terminator(inst))
                continue;
            uint32_t *mark = &marks[operand->block->id];
            require(*mark == listed || *mark == named, inst, "a branch has no edge");
            named_count += *mark == listed;
            *mark = named;
        }
    }
    require(named_count == block->succs.count || block->last->kind == PSEUDO_JUMP_INDIRECT,
            block->last, "an edge has no branch");
}

static void verify_ending(const Verifier *v, const MBlock *block) {
    if (!block->last)
        internal_error("b%u is empty", (unsigned)block->id);
    require(minst_is_terminator(block->last) && minst_has(block->last, ROW_NO_FALL_THROUGH) &&
                block->last->cond == ARM_AL,
            block->last, "a block falls through");
    const MInst *tail = mblock_tail(block);
    bool in_tail = false;
    FOR_MINSTS(inst, block) {
        in_tail |= inst == tail;
        require(in_tail || !(minst_is_terminator(inst) || inst->kind == PSEUDO_SUCC_ARGS), inst,
                "this belongs at the block's end");
        require(inst->kind != PSEUDO_SUCC_ARGS ||
                    (!v->func->is_allocated && lists(&block->succs, inst->operands[0].block)),
                inst, "arguments without a successor");
    }
}

static void define(Verifier *v, Reg reg, Definition where, const MInst *blamed) {
    require(!v->definitions[vreg_index(reg)].block, blamed, "a register is defined twice");
    v->definitions[vreg_index(reg)] = where;
}

static void find_definitions(Verifier *v, const MBlock *block) {
    uint32_t position = 0;
    for (uint32_t i = 0; i < block->params.count; i++)
        define(v, block->params.items[i], (Definition){block, 0}, block->first);
    FOR_EVERY_MINST(inst, block) {
        position++;
        FOR_OPERANDS(operand, inst)
            if (operand_is_def(operand) && reg_is_virtual(operand->reg))
                define(v, operand->reg, (Definition){block, position}, inst);
    }
}

static void verify_virtual(const Verifier *v, const MInst *inst, const MOperand *operand,
                           uint32_t position) {
    require(!v->func->is_allocated, inst, "a virtual register outlives allocation");
    RegClass own = mir_reg_class(v->func, operand->reg);
    require(class_layout(v->func->machine, own).size != 0, inst, "the mode lacks a register class");
    require(class_intersect(own, (RegClass)operand->reg_class) != CLASS_NONE, inst,
            "a register is of the wrong class");
    if (operand->is_def || !mdom_is_reachable(&v->dom, inst->block))
        return;
    Definition def = v->definitions[vreg_index(operand->reg)];
    require(def.block != NULL, inst, "a register is never defined");
    require(def.block == inst->block ? def.position < position || inst->kind == PSEUDO_SUCC_ARGS
                                     : mdom_dominates(&v->dom, def.block, inst->block),
            inst, "a definition does not dominate this use");
}

static void verify_physical(const MInst *inst, uint32_t index) {
    const MOperand *operand = &inst->operands[index];
    require(operand->tied_to == NOT_TIED ||
                minst_reg(inst, (uint32_t)operand->tied_to) == operand->reg,
            inst, "tied operands differ");
    if (!minst_input_stays_apart(inst, index))
        return;
    FOR_OPERANDS(result, inst)
        require(!operand_is_def(result) || !(reg_units(result->reg) & reg_units(operand->reg)),
                inst, "an input overlaps a result");
}

static void verify_inst(const Verifier *v, const MInst *inst, uint32_t position) {
    if (!mkind_is_pseudo(inst->kind)) {
        const InstInfo *info = inst_info((InstKind)inst->kind);
        require(inst->operand_count >= info->operand_count, inst, "operands are missing");
        require(machine_has(v->func->machine, info->features), inst, "the mode lacks this");
        require(!inst->sets_flags || (info->flags & ROW_MAY_SET_FLAGS), inst,
                "can't set the flags");
        require(inst->vpt == VPT_NONE || (info->flags & ROW_VPT_PREDICABLE), inst,
                "can't be masked");
    }
    require(inst->cond == ARM_AL || inst->kind == INST_B_COND || minst_can_be_conditional(inst),
            inst, "can't be conditional");
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const MOperand *operand = &inst->operands[i];
        if (operand_is_virtual(operand))
            verify_virtual(v, inst, operand, position);
        else if (operand->kind == MO_REG && v->func->is_allocated)
            verify_physical(inst, i);
    }
}

// Slot `index` of the block that `opener` starts.
static void verify_slot(const MInst *opener, const MInst *inst, unsigned index, int64_t mask) {
    bool is_else = mask >> index & 1;
    if (opener->kind == INST_IT) {
        ArmCond cond = (ArmCond)opener->operands[0].imm;
        require(inst->cond == (is_else ? arm_cond_invert(cond) : cond) && inst->kind != INST_B_COND,
                inst, "this does not match its IT");
        require(index + 1 == block_mask_length(mask) || !minst_has(inst, ROW_BRANCH | ROW_CALL),
                inst, "a branch is not last in its IT block");
    } else {
        require(inst->vpt == (is_else ? VPT_ELSE : VPT_THEN), inst, "this does not match its VPT");
    }
}

static void verify_bundle(const MInst *header) {
    MEffects now = bundle_effects(header);
    require(now.uses == header->summary->uses && now.defs == header->summary->defs, header,
            "a bundle's summary is stale");
    const MInst *opener = header->next;
    if (!minst_has(opener, ROW_OPENS_BLOCK))
        return;
    int64_t mask = opener->operands[inst_info((InstKind)opener->kind)->operand_count - 1].imm;
    const MInst *inst = opener;
    for (unsigned i = 0; i < block_mask_length(mask); i++) {
        require(inst->glued, opener, "a block is cut short");
        inst = inst->next;
        verify_slot(opener, inst, i, mask);
    }
    require(!inst->glued, opener, "a block is overlong");
}

static void verify_block(const Verifier *v, const MBlock *block) {
    uint32_t position = 0;
    bool flags_set = v->func->is_allocated;
    FOR_EVERY_MINST(inst, block) {
        require(inst->block == block && (inst->next ? inst->next->prev : block->last) == inst, inst,
                "links are broken");
        verify_inst(v, inst, ++position);
        const char *hazard = v->func->is_allocated ? minst_hazard(inst) : NULL;
        require(!hazard, inst, hazard);
        require(flags_set || !minst_reads_flags(inst), inst, "the flags are not set");
        if (minst_writes_flags(inst))
            flags_set = inst->kind != PSEUDO_CALL;
        if (inst->kind == PSEUDO_BUNDLE)
            verify_bundle(inst);
        require(!minst_has(inst, ROW_OPENS_BLOCK) || !v->func->is_allocated ||
                    (inst->prev && inst->prev->kind == PSEUDO_BUNDLE),
                inst, "a block is not bundled");
    }
}

void mir_verify(Context *ctx, MFunc *func) {
    Verifier v = {ctx, func, mdom_build(ctx->scratch, func),
                  NEW_ARRAY(ctx->scratch, Definition, func->vregs.count)};
    uint32_t *marks = NEW_ARRAY(ctx->scratch, uint32_t, func->block_count);
    FOR_MBLOCKS(block, func) {
        verify_ending(&v, block);
        verify_edges(&v, block, marks);
        if (!func->is_allocated)
            find_definitions(&v, block);
    }
    FOR_MBLOCKS(block, func)
        verify_block(&v, block);
}
