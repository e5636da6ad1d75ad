// Selection of the hardware-loop operations. Those of a loop that has the shape that ops.def
// describes become pseudos, if lr can hold its counter. Any others get their arithmetic meaning.
#include "backend/armv81m/mir/loops.h"

#include "backend/armv81m/select/selector.h"
#include "cc/analysis/loops.h"
#include "cc/analysis/range.h"

static Edge *other_pred(const Edge *edge) {
    const EdgeVec *preds = &edge->to->preds;
    return preds->count == 2 ? preds->items[preds->items[0] == edge] : NULL;
}

// Whether the results of `end` go only to its block's branch, and to the edge taken when true.
static bool closes_loop(const Inst *end) {
    const Value *next = &end->results[0], *more = &end->results[1], *step = inst_arg(end, 1);
    const Block *latch = end->block;
    return latch->last->op == OP_BRANCH && inst_arg(latch->last, 0) == more &&
           value_has_one_use(more) && value_has_one_use(next) &&
           next->uses->edge == latch->succs.items[0] &&
           block_succ(latch, 0) != block_succ(latch, 1) && value_is_number(step) &&
           step->bits <= UINT8_MAX;
}

static bool leaves_lr_alone(const Loop *loop) {
    if (loop->children.count > 0)
        return false;
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        FOR_INSTS(inst, loop->blocks.items[i])
            if (inst->op == OP_CALL || inst->op == OP_THREAD_ADDRESS)
                return false;
    return true;
}

static bool steps_alike(const Selector *s, const Inst *start, const Inst *end) {
    uint64_t step = inst_arg(end, 1)->bits;
    if (start->op == OP_LOOP_ITERATIONS)
        return step == 1;
    return start->op == OP_LOOP_ELEMENTS && inst_arg(start, 1) == inst_arg(end, 1) &&
           machine_has(s->machine, FEATURE_MVE) && (step == 4 || step == 8 || step == 16);
}

// The start that makes a hardware loop with `end`, or NULL.
static const Inst *start_of(const Selector *s, const Inst *end) {
    if (!s->machine->target.hardware_loops || !closes_loop(end))
        return NULL;
    const Use *passed = end->results[0].uses;
    const Value *counter = use_param(passed);
    const Loop *loop = loop_of(loop_forest(s->block->func), end->block);
    const Edge *entry = other_pred(passed->edge);
    if (counter != inst_arg(end, 0) || !loop || loop->header != counter->block || !entry ||
        s->func->loop_retreats[loop->header->id] >= LOOPS_PLAIN)
        return NULL;
    const Value *first = edge_arg(entry, counter->position);
    const Inst *start = value_inst(first);
    bool is_start = start && start->block == entry->from && entry->from->succs.count == 1 &&
                    !loop_contains(loop, entry->from) && first == inst_result(start) &&
                    value_has_one_use(first) && steps_alike(s, start, end);
    return is_start && leaves_lr_alone(loop) ? start : NULL;
}

static bool starts_hardware_loop(const Selector *s, const Inst *start) {
    const Use *passed = inst_result(start)->uses;
    const Edge *back = passed && passed->edge ? other_pred(passed->edge) : NULL;
    const Inst *end =
        back ? value_match(edge_arg(back, use_param(passed)->position), OP_LOOP_END) : NULL;
    return end && start_of(s, end) == start;
}

static unsigned count_facts(const Inst *start) {
    const Value *count = inst_arg(start, 0);
    Range here = range_at(count, start->block);
    bool may_be_zero = here.umin == 0 && start->block->succs.count == 1 &&
                       block_succ(start->block, 0)->hints.may_be_empty;
    return MIN(trailing_zeros(~here.zeros), (unsigned)COUNT_TRAILING_ZEROS) |
           (may_be_zero ? COUNT_MAY_BE_ZERO : 0U) |
           (range_of(count).smin >= 0 ? COUNT_NEVER_NEGATIVE : 0U) |
           (here.umax <= UINT32_MAX - MAX_LANES ? COUNT_CAN_ROUND_UP : 0U);
}

// The element size that VCTP and DLSTP are given for so many lanes.
static uint8_t size_for_lanes(const Value *lanes) {
    return (uint8_t)(4 - trailing_zeros(lanes->bits));
}

static void select_start(Selector *s, const Inst *start) {
    bool has_lanes = start->op == OP_LOOP_ELEMENTS;
    Reg count = select_reg(s, inst_arg(start, 0)), counter = result_reg(s, inst_result(start));
    if (has_lanes && s->regs[start->results[1].id])
        mir_emit_rounds(&s->b, s->regs[start->results[1].id], count,
                        trailing_zeros(inst_arg(start, 1)->bits), count_facts(start));
    if (!starts_hardware_loop(s, start)) {
        emit_copy(s, counter, count);
        return;
    }
    MOperand facts = mo_imm(count_facts(start)), number = mo_imm(block_succ(s->block, 0)->id);
    if (has_lanes)
        MIR(&s->b, PSEUDO_ELEMENTS_START, mo_def(counter), mo_use(count), facts, number)->size =
            size_for_lanes(inst_arg(start, 1));
    else
        MIR(&s->b, PSEUDO_LOOP_START, mo_counter(mo_def(counter)), mo_use(count), facts, number);
    s->func->has_hardware_loops = true;
}

static MInst *emit_step(Selector *s, Reg result, const Inst *end) {
    static const Forms sub = {INST_SUB_IMM, INST_SUB_REG, INST_NONE};
    return emit_flexible(s, sub, result, inst_arg(end, 0), inst_arg(end, 1), true);
}

static void select_lone_end(Selector *s, const Inst *end) {
    Reg difference = temp_reg(s, CLASS_GPR);
    emit_step(s, difference, end);
    MIR(&s->b, INST_CSEL, mo_def(result_reg(s, &end->results[0])), mo_use(difference),
        mo_use(REG_ZR), mo_imm(ARM_HI));
    MIR(&s->b, INST_CSET, mo_def(result_reg(s, &end->results[1])), mo_imm(ARM_HI));
}

void select_loop_op(Selector *s, const Inst *inst) {
    if (inst->op != OP_LOOP_END)
        select_start(s, inst);
    else if (!closes_loop(inst))
        select_lone_end(s, inst);
}

bool select_loop_branch(Selector *s, const Inst *branch) {
    const Inst *end = value_match(inst_arg(branch, 0), OP_LOOP_END);
    if (!end || end->block != s->block || !closes_loop(end))
        return false;
    Edge *back = s->block->succs.items[0];
    Destination again = {s->blocks[back->to->id], back};
    Destination out = edge_destination(s, s->block->succs.items[1], false);
    Reg next = result_reg(s, &end->results[0]);
    const Inst *start = start_of(s, end);
    if (!start) {
        emit_step(s, next, end);
        emit_branch(s, ARM_HI, again, out);
        return true;
    }
    Reg counter = select_reg(s, inst_arg(end, 0));
    MOperand target = mo_block(again.block), number = mo_imm(back->to->id);
    emit_succ_args(s, &again, &out);
    if (start->op == OP_LOOP_ELEMENTS) {
        MIR(&s->b, PSEUDO_ELEMENTS_END, mo_def(next), mo_use(counter), target, number)->size =
            size_for_lanes(inst_arg(end, 1));
    } else {
        MInst *last = MIR(&s->b, PSEUDO_LOOP_END, mo_counter(mo_use(next)), target, number);
        MBuilder b = mbuilder_before(mblock_tail(last->block));
        MIR(&b, PSEUDO_LOOP_DEC, mo_counter(mo_def(next)), mo_counter(mo_tied(counter, 0)));
    }
    MIR(&s->b, INST_B, mo_block(out.block));
    return true;
}
