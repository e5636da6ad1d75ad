// Selection prepares a vector instruction's operands beside it: it spreads a constant, moves a
// float to a core register or negates a shift count. This pass shares that work, and takes it out
// of loops.
#include "backend/armv81m/mir/dom.h"
#include "backend/armv81m/mir/masks.h"
#include "backend/armv81m/passes/passes.h"

typedef struct {
    Context *ctx;
    MFunc *func;
    MDomTree dom;
    MBlock **homes;   // by virtual register: the block that defines it
    Reg *replacement; // by virtual register
    Map made;         // by operation and input: the latest such instruction
} Hoisting;

static bool is_set_up(const MFunc *func, const MInst *inst) {
    switch (inst->kind) {
    case INST_VDUP:
    case INST_VNEG: return inst->operand_count == 2;
    case INST_RSB_IMM:
        return inst->operand_count == 3 && inst->operands[2].imm == 0 && !inst->sets_flags;
    case PSEUDO_COPY:
        return class_is_core(mir_reg_class(func, minst_reg(inst, 0))) &&
               mir_reg_class(func, minst_reg(inst, 1)) == CLASS_S;
    default: return false;
    }
}

static void hoist(Hoisting *h, MInst *inst) {
    Reg result = minst_reg(inst, 0), *input = &inst->operands[1].reg;
    if (!reg_is_virtual(result) || !reg_is_virtual(*input))
        return;
    if (h->replacement[vreg_index(*input)])
        *input = h->replacement[vreg_index(*input)];
    MBlock *home = mdom_coolest(&h->dom, inst->block, h->homes[vreg_index(*input)]);
    uint64_t key = (uint64_t)*input << 32 | inst->kind << 2 | inst->size;
    MapValue *entry = map_slot(h->ctx->scratch, &h->made, key);
    const MInst *earlier = entry->pointer;
    if (earlier && earlier->block == home) {
        h->replacement[vreg_index(result)] = minst_reg(earlier, 0);
        minst_remove(inst);
        return;
    }
    entry->pointer = inst;
    h->homes[vreg_index(result)] = home;
    if (home != inst->block)
        minst_place(inst, home, mblock_tail(home));
}

static void find_homes(const Hoisting *h, MBlock *block) {
    for (uint32_t i = 0; i < block->params.count; i++)
        h->homes[vreg_index(block->params.items[i])] = block;
    FOR_EVERY_MINST(inst, block)
        FOR_OPERANDS(operand, inst)
            if (operand_is_def(operand) && reg_is_virtual(operand->reg))
                h->homes[vreg_index(operand->reg)] = block;
}

static void hoist_vector_setup(Context *ctx, MFunc *func) {
    if (!func->has_vectors)
        return;
    Hoisting h = {ctx,
                  func,
                  mdom_build(ctx->scratch, func),
                  NEW_ARRAY(ctx->scratch, MBlock *, func->vregs.count),
                  NEW_ARRAY(ctx->scratch, Reg, func->vregs.count),
                  {0}};
    for (uint32_t i = 0; i < h.dom.count; i++) {
        MBlock *block = h.dom.order[i];
        find_homes(&h, block);
        if (mblock_has_vector_code(block))
            FOR_EVERY_MINST(inst, block)
                if (is_set_up(func, inst))
                    hoist(&h, inst);
    }
    mir_replace_uses(func, h.replacement);
}

const Pass vector_setup_pass = {"vector-setup", .run_on_machine = hoist_vector_setup};
