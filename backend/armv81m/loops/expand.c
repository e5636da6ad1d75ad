// Turns the loop pseudos into real instructions, once registers are known.
//
// A counted loop ends in LE only if its decrement can wait until its branch, and that goes a short
// way back. Otherwise it reverts to a subtraction and a branch. A tail-predicated loop can't
// revert. A start takes over the test for zero before it, as WLS or WLSTP, where that saves an
// instruction.
#include "backend/armv81m/mir/loops.h"
#include "backend/armv81m/mir/masks.h"
#include "backend/armv81m/passes/passes.h"

// In instructions. Pools and tables can still put a target out of reach, which layout then reports.
enum { REACH = 1000 };

typedef struct {
    uint32_t *starts, *ends; // by block id: positions in the layout
    bool *has_loop_end;      // by loop number
} Expansion;

static bool touches_lr(const MInst *inst) {
    MEffects effects = minst_effects(inst);
    return ((effects.uses | effects.defs) & reg_units(REG_LR)) != 0;
}

static MInst *find_decrement(const MInst *end) {
    MInst *inst = end->prev;
    while (inst->kind != PSEUDO_LOOP_DEC)
        inst = inst->prev;
    return inst;
}

static void revert_end(MInst *decrement, MInst *end) {
    bool keeps_flags = true;
    for (const MInst *inst = decrement->next; inst != end; inst = inst->next)
        keeps_flags &= !minst_writes_flags(inst) && !minst_reads_flags(inst);
    MIR_REWRITE(decrement, INST_SUB_IMM, decrement->operands[0], decrement->operands[1], mo_imm(1));
    decrement->sets_flags = keeps_flags;
    MBuilder b = mbuilder_before(end);
    if (!keeps_flags)
        MIR(&b, INST_CMP_IMM, end->operands[0], mo_imm(0));
    MIR_REWRITE(end, INST_B_COND, end->operands[1]);
    end->cond = keeps_flags ? ARM_HI : ARM_NE;
}

static void expand_counted_end(const Expansion *e, MInst *end) {
    MInst *decrement = find_decrement(end);
    MBlock *target = end->operands[1].block;
    uint32_t from = e->ends[end->block->id], to = e->starts[target->id];
    bool can_loop = to < from && from - to <= REACH &&
                    !(end->next->operands[0].block->live_in & reg_units(REG_LR));
    for (const MInst *inst = decrement->next; inst != end; inst = inst->next)
        can_loop &= !touches_lr(inst);
    if (!can_loop) {
        revert_end(decrement, end);
        return;
    }
    e->has_loop_end[minst_loop_number(end)] = true;
    minst_remove(decrement);
    MIR_REWRITE(end, INST_LE, mo_def(REG_LR), mo_use(REG_LR), mo_block(target),
                mo_imm(minst_loop_number(end)));
}

static bool is_masked_by_tail(const MInst *inst) {
    return minst_has(inst, ROW_VPT_PREDICABLE);
}

// DLSTP masks all that follows it, so it must come after any vector code that the allocator added.
static void place_tail_start(MInst *start) {
    MInst *last = NULL;
    for (MInst *inst = start->next; inst; inst = inst->next)
        if (is_masked_by_tail(inst) || touches_lr(inst))
            last = inst;
    if (!last)
        return;
    uint64_t count = reg_units(minst_reg(start, START_COUNT));
    bool can_move = true;
    for (const MInst *inst = start->next; inst != last->next; inst = inst->next)
        can_move &= !(minst_effects(inst).defs & count) && !touches_lr(inst);
    if (!can_move) {
        MBuilder b = mbuilder_before(start);
        if (minst_reg(start, START_COUNT) != REG_LR)
            MIR(&b, INST_MOV_REG, mo_def(REG_LR), start->operands[START_COUNT]);
        start->operands[START_COUNT].reg = REG_LR;
    }
    minst_place(start, start->block, last->next);
}

// The conditional branch that skips the start's block just when the count is zero, or NULL.
static MInst *find_guard(const MInst *start) {
    const MBlock *block = start->block;
    MInst *jump = block->preds.count == 1 ? block->preds.items[0]->last : NULL;
    MInst *branch = jump && jump->kind == INST_B ? jump->prev : NULL;
    if (!branch || branch->kind != INST_B_COND || jump->block->next != block ||
        jump->block->succs.count != 2 || (mblock_live_out(jump->block) & UNITS_FLAGS))
        return NULL;
    ArmCond enters = branch->operands[0].block == block ? (ArmCond)branch->cond
                                                        : arm_cond_invert((ArmCond)branch->cond);
    bool is_natural = start->operands[START_FACTS].imm & COUNT_NEVER_NEGATIVE;
    return enters == ARM_NE || (enters == ARM_GT && is_natural) ? branch : NULL;
}

static bool can_run_early(const MInst *inst, const MBlock *skip_to) {
    return !minst_has_effect(inst) && !minst_has(inst, ROW_LOADS) && !minst_reads_flags(inst) &&
           !(minst_effects(inst).defs & skip_to->live_in);
}

// Whether the start can move up to the guard. Then `stays` is the first instruction that need not
// go with it: vector code must, since WLSTP would mask it. Assembly can't go, and may hold vector
// code or use the element size in FPSCR.
static bool can_join_guard(const MInst *start, const MBlock *skip_to, MInst **stays) {
    uint64_t count = reg_units(minst_reg(start, START_COUNT));
    bool is_movable = true;
    *stays = start->block->first;
    for (MInst *inst = start->block->first; inst != start; inst = inst->next) {
        if (touches_lr(inst) || (minst_effects(inst).defs & count))
            return false;
        if (start->kind == PSEUDO_TAIL_START && minst_has(inst, ROW_SIDE_EFFECTS))
            return false;
        is_movable &= can_run_early(inst, skip_to);
        if (start->kind == PSEUDO_TAIL_START && is_masked_by_tail(inst)) {
            if (!is_movable)
                return false;
            *stays = inst->next;
        }
    }
    return true;
}

static bool try_while(const Expansion *e, MInst *start) {
    MInst *branch = minst_loop_retreat(start) == LOOPS_AS_PLANNED ? find_guard(start) : NULL;
    MInst *test = branch ? minst_zero_test(branch) : NULL;
    if (!test || minst_reg(test, 0) != minst_reg(start, START_COUNT))
        return false;
    MBlock *block = start->block, *guard = branch->block;
    MBlock *skip_to = guard->succs.items[guard->succs.items[0] == block];
    MInst *stays = NULL;
    uint32_t from = e->ends[guard->id], to = e->starts[skip_to->id];
    if (to <= from || to - from > REACH || (skip_to->live_in & reg_units(REG_LR)) ||
        !can_join_guard(start, skip_to, &stays))
        return false;
    minst_remove(test);
    while (block->first != stays)
        minst_place(block->first, guard, branch);
    MIR_REWRITE(branch, start->kind == PSEUDO_TAIL_START ? INST_WLSTP : INST_WLS, mo_def(REG_LR),
                start->operands[START_COUNT], mo_block(skip_to), mo_imm(minst_loop_number(start)));
    branch->cond = ARM_AL;
    branch->size = start->size;
    guard->last->operands[0].block = block;
    minst_remove(start);
    return true;
}

static void expand_start(const Expansion *e, MInst *start) {
    bool is_tail = start->kind == PSEUDO_TAIL_START;
    bool is_hardware = is_tail || e->has_loop_end[minst_loop_number(start)];
    if (is_tail)
        place_tail_start(start);
    if (is_hardware && try_while(e, start))
        return;
    if (!is_tail && minst_reg(start, START_COUNT) == REG_LR) {
        minst_remove(start);
        return;
    }
    MIR_REWRITE(start,
                is_tail       ? INST_DLSTP
                : is_hardware ? INST_DLS
                              : INST_MOV_REG,
                start->operands[START_COUNTER], start->operands[START_COUNT]);
}

static void expand_loops(Context *ctx, MFunc *func) {
    if (!func->has_hardware_loops)
        return;
    Expansion e = {NEW_ARRAY(ctx->scratch, uint32_t, func->block_count),
                   NEW_ARRAY(ctx->scratch, uint32_t, func->block_count),
                   NEW_ARRAY(ctx->scratch, bool, func->source->block_count)};
    MInstVec starts = {0};
    uint32_t position = 0;
    FOR_MBLOCKS(block, func) {
        e.starts[block->id] = position;
        FOR_EVERY_MINST(inst, block) {
            position++;
            if (inst->kind == PSEUDO_LOOP_START || inst->kind == PSEUDO_TAIL_START)
                vec_push(ctx->scratch, &starts, inst);
        }
        e.ends[block->id] = position - 1;
    }
    mir_find_live_units(func);
    FOR_MBLOCKS(block, func) {
        MInst *end = mblock_first_terminator(block);
        if (end->kind == PSEUDO_LOOP_END)
            expand_counted_end(&e, end);
        else if (end->kind == PSEUDO_TAIL_END)
            end->kind = INST_LETP;
    }
    for (uint32_t i = 0; i < starts.count; i++)
        expand_start(&e, starts.items[i]);
}

const Pass expand_loops_pass = {"expand-loops", .run_on_machine = expand_loops, .required = true};
