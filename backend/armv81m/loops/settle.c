// Settles, in machine SSA, what kind of hardware loop each loop over elements will be: one that is
// tail-predicated, or else one that counts rounds and keeps its VCTP.
#include "backend/armv81m/loops/tail.h"
#include "backend/armv81m/passes/passes.h"

static MInst *back_edge_args(const ElementLoop *loop) {
    return mblock_succ_args(loop->end->block, loop->header);
}

static MInst *entry_args(const ElementLoop *loop) {
    return mblock_succ_args(loop->start->block, loop->header);
}

static ElementLoop find_loop(MInst *start) {
    ElementLoop loop = {.start = start, .header = start->block->succs.items[0]};
    MBlock *const *preds = loop.header->preds.items;
    loop.end = mblock_first_terminator(preds[preds[0] == start->block]);
    CHECK(loop.header->preds.count == 2 && loop.end->kind == PSEUDO_ELEMENTS_END);
    while (loop.header->params.items[loop.position] != minst_reg(loop.end, END_COUNTER))
        loop.position++;
    return loop;
}

static void make_tail_loop(const ElementLoop *loop) {
    MOperand *start = loop->start->operands, *end = loop->end->operands;
    loop->start->kind = PSEUDO_TAIL_START;
    start[START_COUNTER] = mo_counter(start[START_COUNTER]);
    loop->end->kind = PSEUDO_TAIL_END;
    end[END_NEXT] = mo_counter(end[END_NEXT]);
    end[END_COUNTER] = mo_counter(mo_tied(end[END_COUNTER].reg, END_NEXT));
    loop->header->is_tail_predicated = true;
}

// The elements that remain go on being counted, if anything reads them, beside a count of rounds.
static void make_counted_loop(const ElementLoop *loop) {
    MFunc *func = loop->header->func;
    unsigned shift = 4U - loop->end->size;
    Reg rounds = mir_new_vreg(func, CLASS_GPR), counter = mir_new_vreg(func, CLASS_GPR);
    Reg next = mir_new_vreg(func, CLASS_GPR), remaining = minst_reg(loop->end, END_COUNTER);
    MOperand count = loop->start->operands[START_COUNT],
             number = mo_imm(minst_loop_number(loop->end));
    MBuilder b = mbuilder_before(loop->start);
    mir_emit_rounds(&b, rounds, count.reg, shift, (unsigned)loop->start->operands[START_FACTS].imm);
    b = mbuilder_before(mblock_tail(loop->end->block));
    if (vreg_info(func, remaining)->use_count > 1) {
        vec_push(func->arena, &loop->header->params, counter);
        minst_add_operand(entry_args(loop), mo_use(rounds));
        minst_add_operand(back_edge_args(loop), mo_use(next));
        entry_args(loop)->operands[loop->position + 1].reg = count.reg;
        MIR(&b, INST_SUB_IMM, mo_def(minst_reg(loop->end, END_NEXT)), mo_use(remaining),
            mo_imm(1 << shift));
    } else {
        loop->header->params.items[loop->position] = counter;
        entry_args(loop)->operands[loop->position + 1].reg = rounds;
        back_edge_args(loop)->operands[loop->position + 1].reg = next;
    }
    minst_remove(loop->start);
    MIR(&b, PSEUDO_LOOP_DEC, mo_counter(mo_def(next)), mo_counter(mo_tied(counter, 0)));
    MIR_REWRITE(loop->end, PSEUDO_LOOP_END, mo_counter(mo_use(next)), mo_block(loop->header),
                number);
}

static void settle_element_loop(TailProver *prover, MInst *start) {
    ElementLoop loop = find_loop(start);
    const char *obstacle = minst_loop_retreat(start) < LOOPS_WITHOUT_TAILS
                               ? tail_try_predicate(prover, &loop)
                               : "it is too long";
    if (loop.header->source)
        loop.header->source->hints.tail_obstacle = obstacle;
    if (!obstacle) {
        make_tail_loop(&loop);
        return;
    }
    int64_t facts = start->operands[START_FACTS].imm;
    if ((facts & COUNT_TRAILING_ZEROS) >= 4 - start->size && !(facts & COUNT_MAY_BE_ZERO))
        tail_drop_idle_masks(prover, &loop);
    make_counted_loop(&loop);
}

// DLS is only a move, so a count that is worked out for the loop alone can be made in lr.
static bool try_count_in_place(MInst *start) {
    const VirtualReg *count = vreg_info(start->block->func, minst_reg(start, START_COUNT));
    if (count->use_count != 1 || !count->def || count->def->block != start->block ||
        count->def->kind == PSEUDO_ENTRY || count->def->kind == PSEUDO_CALL)
        return false;
    FOR_OPERANDS(operand, mblock_tail(start->block))
        if (operand_is_use(operand) && operand->reg == minst_reg(start, START_COUNTER))
            operand->reg = minst_reg(start, START_COUNT);
    minst_remove(start);
    return true;
}

static bool is_start(const MInst *inst) {
    return inst->kind == PSEUDO_LOOP_START || inst->kind == PSEUDO_ELEMENTS_START;
}

static void settle_loops(Context *ctx, MFunc *func) {
    if (!func->has_hardware_loops)
        return;
    mir_scan_vregs(func);
    TailProver *prover = tail_prover_new(ctx, func);
    FOR_MBLOCKS(block, func) {
        MInst *start = block->last;
        while (start && !is_start(start))
            start = start->prev;
        if (!start || (start->kind == PSEUDO_LOOP_START && try_count_in_place(start)))
            continue;
        minst_place(start, block, mblock_tail(block));
        if (start->kind == PSEUDO_ELEMENTS_START)
            settle_element_loop(prover, start);
    }
}

const Pass settle_loops_pass = {"settle-loops", .run_on_machine = settle_loops, .required = true};
