// Folds a pointer's increment into a load or store through it, in SSA form.
//
// For `next = base + step`, an access at [base] becomes post-indexed, or one at [base, #step]
// pre-indexed, and defines `next`. That pays only if `base` dies there, so later accesses are
// rebased onto `next`, and any other later use of `base` stops it.
#include "backend/armv81m/mir/dom.h"
#include "backend/armv81m/mir/forms.h"
#include "backend/armv81m/passes/passes.h"

enum { MOST_USES = 40, MOST_BLOCKS = 48, PAIRING_REACH = 12, DATA = 0, BASE = 1, OFFSET = 2 };

typedef struct UseLink {
    MInst *inst;
    struct UseLink *next;
} UseLink;

typedef struct {
    Context *ctx;
    MFunc *func;
    MDomTree dom;
    UseLink **uses;      // by virtual register; only for those that are stepped
    MBlock **homes;      // by virtual register: the block that defines it
    uint32_t *positions; // by instruction id
    uint32_t *marks; // by block id: `mark` if the base could still be live there after the access
    uint32_t mark;
} Folding;

static bool is_step(const MInst *inst) {
    return (inst->kind == INST_ADD_IMM || inst->kind == INST_SUB_IMM) && !inst->sets_flags &&
           inst->cond == ARM_AL && reg_is_virtual(minst_reg(inst, 0)) &&
           reg_is_virtual(minst_reg(inst, 1));
}

// Whether `inst` uses `base` once, as the base of an access with an offset.
static bool is_access_through(const MInst *inst, Reg base) {
    if (!access_forms(inst->kind) || inst->cond != ARM_AL || inst->operands[BASE].kind != MO_REG ||
        minst_reg(inst, BASE) != base)
        return false;
    return minst_reg(inst, DATA) != base;
}

// The last stage of an interleaving access can step its base, its last operand, past all of it.
typedef struct {
    InstKind plain, stepping;
    int64_t step;
} LastStage;

static const LastStage *last_stage(const MInst *inst) {
    static const LastStage stages[] = {{INST_VLD21, INST_VLD21_WB, 32},
                                       {INST_VLD43, INST_VLD43_WB, 64},
                                       {INST_VST21, INST_VST21_WB, 32},
                                       {INST_VST43, INST_VST43_WB, 64}};
    for (size_t i = 0; minst_has(inst, ROW_NEVER_MASKED) && i < COUNT_OF(stages); i++)
        if (inst->kind == stages[i].plain)
            return &stages[i];
    return NULL;
}

static bool comes_before(const Folding *f, const MInst *a, const MInst *b) {
    if (a->block == b->block)
        return f->positions[a->id] < f->positions[b->id];
    return mdom_dominates(&f->dom, a->block, b->block);
}

// The write-back row that suits the access, or INST_NONE.
static InstKind stepping_row(const MInst *access, int64_t step) {
    const AccessForms *forms = access_forms(access->kind);
    int64_t offset = access->operands[OFFSET].imm;
    InstKind row = offset == 0 ? forms->post : offset == step ? forms->pre : INST_NONE;
    if (row == INST_NONE)
        return row;
    // A row with no immediate steps by its own size.
    bool fits = inst_info(row)->operand_count == 3
                    ? step == forms->bytes
                    : inst_accepts_immediate(row, access->size, 3, step);
    return fits ? row : INST_NONE;
}

// Marks the blocks that `block` leads to without passing `home`. False if there are too many.
static bool mark_onward(Folding *f, const MBlock *block, const MBlock *home, unsigned *budget) {
    for (uint32_t i = 0; i < block->succs.count; i++) {
        const MBlock *succ = block->succs.items[i];
        if (succ == home || f->marks[succ->id] == f->mark || !mdom_dominates(&f->dom, home, succ))
            continue;
        f->marks[succ->id] = f->mark;
        if ((*budget)-- == 0 || !mark_onward(f, succ, home, budget))
            return false;
    }
    return true;
}

static bool may_follow(Folding *f, const MInst *use, const MInst *access) {
    if (use->block == access->block)
        return comes_before(f, access, use);
    unsigned budget = MOST_BLOCKS;
    f->mark++;
    return !comes_before(f, use, access) &&
           (!mark_onward(f, access->block, f->homes[vreg_index(minst_reg(access, BASE))],
                         &budget) ||
            f->marks[use->block->id] == f->mark);
}

// Whether `use` of the base can't come after the access, or else can be rebased.
static bool allows(Folding *f, const MInst *use, const MInst *access, int64_t step) {
    if (!may_follow(f, use, access))
        return true;
    return comes_before(f, access, use) && is_access_through(use, minst_reg(access, BASE)) &&
           inst_accepts_immediate((InstKind)use->kind, use->size, OFFSET,
                                  use->operands[OFFSET].imm - step);
}

// The access can take over `add` if it comes first, or else if nothing needs the sum before it.
static bool can_fold(Folding *f, const MInst *add, const MInst *access, int64_t step) {
    Reg base = minst_reg(add, 1);
    const LastStage *stage = last_stage(access);
    if (!(stage ? stage->step == step
                : is_access_through(access, base) && stepping_row(access, step)) ||
        access->block->loop_depth != f->homes[vreg_index(base)]->loop_depth ||
        access->block->frequency > 2 * add->block->frequency)
        return false;
    for (const UseLink *use = f->uses[vreg_index(base)]; use; use = use->next)
        if (use->inst != add && use->inst != access && !allows(f, use->inst, access, step))
            return false;
    if (comes_before(f, access, add))
        return true;
    for (const UseLink *use = f->uses[vreg_index(minst_reg(add, 0))]; use; use = use->next)
        if (!comes_before(f, access, use->inst))
            return false;
    return true;
}

static void add_use(Folding *f, Reg reg, MInst *inst) {
    UseLink *link = NEW(f->ctx->scratch, UseLink);
    *link = (UseLink){inst, f->uses[vreg_index(reg)]};
    f->uses[vreg_index(reg)] = link;
}

static void rewrite_stage(MInst *access, Reg next) {
    const MOperand *old = access->operands;
    if (old[DATA].is_def)
        MIR_REWRITE(access, last_stage(access)->stepping, old[0], mo_def(next), old[1], old[2]);
    else
        MIR_REWRITE(access, last_stage(access)->stepping, mo_def(next), old[0], old[1]);
}

static void rewrite_access(Folding *f, MInst *access, Reg next, int64_t step) {
    InstKind row = stepping_row(access, step);
    bool is_load = access->operands[DATA].is_def;
    MOperand *operands = NEW_ARRAY(f->ctx->scratch, MOperand, access->operand_count + 1);
    uint32_t count = inst_info(row)->operand_count;
    operands[!is_load] = access->operands[DATA];
    operands[is_load] = mo_def(next);
    operands[2] = access->operands[BASE];
    operands[3] = mo_imm(step);
    for (uint32_t i = OFFSET + 1; i < access->operand_count; i++)
        operands[count++] = access->operands[i];
    minst_rewrite(access, row, operands, count);
}

static void fold(Folding *f, MInst *add, MInst *access, int64_t step) {
    Reg next = minst_reg(add, 0), base = minst_reg(add, 1);
    for (UseLink **link = &f->uses[vreg_index(base)]; *link;) {
        MInst *use = (*link)->inst;
        bool is_rebased = use != add && use != access && comes_before(f, access, use);
        if (is_rebased) {
            use->operands[BASE].reg = next;
            use->operands[OFFSET].imm -= step;
            add_use(f, next, use);
        }
        if (is_rebased || use == add)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    if (last_stage(access))
        rewrite_stage(access, next);
    else
        rewrite_access(f, access, next, step);
    f->homes[vreg_index(next)] = access->block;
    minst_remove(add);
}

static bool are_close(const Folding *f, const MInst *a, const MInst *b) {
    uint32_t x = f->positions[a->id], y = f->positions[b->id];
    return a->block == b->block && MAX(x, y) - MIN(x, y) <= PAIRING_REACH;
}

static bool has_word_at(const Folding *f, const MInst *access, int64_t distance) {
    for (const UseLink *use = f->uses[vreg_index(minst_reg(access, BASE))]; use; use = use->next)
        if (use->inst->kind == access->kind && are_close(f, use->inst, access) &&
            is_access_through(use->inst, minst_reg(access, BASE)) &&
            use->inst->operands[OFFSET].imm == access->operands[OFFSET].imm + distance)
            return true;
    return false;
}

// Whether it is one of four or more words close by that would all go into LDRD or STRD. Stepping
// the base would leave two of them single, and pin the rest to one side of it.
static bool breaks_pairs(const Folding *f, const MInst *access) {
    if ((access->kind != INST_LDR_IMM && access->kind != INST_STR_IMM) || access->access.align < 4)
        return false;
    int64_t low = 0, high = 0;
    while (has_word_at(f, access, 4 * (low - 1)))
        low--;
    while (has_word_at(f, access, 4 * (high + 1)))
        high++;
    int64_t words = high - low + 1;
    return words >= 4 && words % 2 == 0;
}

// The latest access is best: it leaves the fewest to be rebased.
static void try_fold(Folding *f, MInst *add) {
    int64_t step = add->kind == INST_ADD_IMM ? add->operands[2].imm : -add->operands[2].imm;
    Reg base = minst_reg(add, 1);
    if (vreg_info(f->func, base)->use_count > MOST_USES ||
        vreg_info(f->func, minst_reg(add, 0))->use_count > MOST_USES)
        return;
    MInst *best = NULL;
    for (const UseLink *use = f->uses[vreg_index(base)]; use; use = use->next)
        if (can_fold(f, add, use->inst, step) && !breaks_pairs(f, use->inst) &&
            (!best || comes_before(f, best, use->inst)))
            best = use->inst;
    if (best)
        fold(f, add, best, step);
}

static void index_function(Folding *f, const bool *is_stepped) {
    uint32_t position = 0;
    FOR_MBLOCKS(block, f->func) {
        for (uint32_t i = 0; i < block->params.count; i++)
            f->homes[vreg_index(block->params.items[i])] = block;
        FOR_EVERY_MINST(inst, block) {
            f->positions[inst->id] = position++;
            FOR_OPERANDS(operand, inst) {
                if (!operand_is_virtual(operand))
                    continue;
                if (operand->is_def)
                    f->homes[vreg_index(operand->reg)] = block;
                else if (is_stepped[vreg_index(operand->reg)])
                    add_use(f, operand->reg, inst);
            }
        }
    }
}

static void write_back(Context *ctx, MFunc *func) {
    bool *is_base = NEW_ARRAY(ctx->scratch, bool, func->vregs.count);
    bool *is_stepped = NEW_ARRAY(ctx->scratch, bool, func->vregs.count);
    MInstVec steps = {0};
    FOR_MBLOCKS(block, func) {
        FOR_EVERY_MINST(inst, block) {
            uint32_t base = last_stage(inst) ? inst->operand_count - 1 : BASE;
            if ((access_forms(inst->kind) || last_stage(inst)) &&
                operand_is_use(&inst->operands[base]) && reg_is_virtual(minst_reg(inst, base)))
                is_base[vreg_index(minst_reg(inst, base))] = true;
        }
    }
    FOR_MBLOCKS(block, func) {
        FOR_EVERY_MINST(inst, block) {
            if (is_step(inst) && is_base[vreg_index(minst_reg(inst, 1))]) {
                is_stepped[vreg_index(minst_reg(inst, 0))] = true;
                is_stepped[vreg_index(minst_reg(inst, 1))] = true;
                vec_push(ctx->scratch, &steps, inst);
            }
        }
    }
    if (steps.count == 0)
        return;
    Folding f = {ctx,
                 func,
                 mdom_build(ctx->scratch, func),
                 NEW_ARRAY(ctx->scratch, UseLink *, func->vregs.count),
                 NEW_ARRAY(ctx->scratch, MBlock *, func->vregs.count),
                 NEW_ARRAY(ctx->scratch, uint32_t, func->inst_count),
                 NEW_ARRAY(ctx->scratch, uint32_t, func->block_count),
                 0};
    mir_scan_vregs(func);
    index_function(&f, is_stepped);
    for (uint32_t i = 0; i < steps.count; i++)
        try_fold(&f, steps.items[i]);
}

const Pass write_back_pass = {"write-back", .run_on_machine = write_back};
