#include "cc/analysis/poison.h"

#include "cc/analysis/dom.h"
#include "cc/analysis/range.h"

enum { MAX_DEPTH = 4 };

// Whether it can give poison for good operands.
static bool may_make_poison(const Inst *inst) {
    if (inst->op == OP_SHL || inst->op == OP_LSHR || inst->op == OP_ASHR) {
        const Value *count = inst_arg(inst, 1);
        if (!value_is_number(count) || count->bits >= type_bits(inst_result(inst)->type))
            return true;
    }
    return (inst->flags & (FLAGS_POISON | FLAG_FINITE)) || inst->op == OP_FPTOSI ||
           inst->op == OP_FPTOUI;
}

// Poison is never stored, passed to a function or returned. It can come along an edge, once a block
// with speculated work has been copied.
static bool is_never_poison(const Value *value, bool trusts_edges, unsigned depth) {
    if (value->kind == VALUE_PARAM)
        return trusts_edges || value->block->preds.count == 0;
    const Inst *inst = value_inst(value);
    if (!inst || inst->op == OP_FREEZE ||
        (!op_has(inst->op, OP_IS_LANEWISE) && !inst_is_speculatable(inst)))
        return true;
    if (depth == 0 || may_make_poison(inst))
        return false;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (!is_never_poison(inst_arg(inst, i), trusts_edges, depth - 1))
            return false;
    return true;
}

bool may_stand_for_undef(const Value *value) {
    return is_never_poison(value, false, MAX_DEPTH);
}

bool may_join_its_guard(const Value *condition) {
    return is_never_poison(condition, true, MAX_DEPTH);
}

// A loop's step runs in any case, and its promise is what gives the loop a count.
static bool is_loop_step(const Value *value) {
    unsigned budget = RANGE_QUICK;
    for (const Use *use = value->uses; use && budget-- > 0; use = use->next)
        if (use->edge && use_param(use) == inst_arg(value->inst, 0))
            return true;
    return false;
}

// Walks back through arithmetic, as far as a query of a range could have looked.
static void drop_promises(const Value *value, unsigned *budget) {
    Inst *inst = value_inst(value);
    if (!inst || *budget == 0 || (!op_has(inst->op, OP_IS_LANEWISE) && inst->op != OP_PTR_ADD) ||
        is_loop_step(value))
        return;
    --*budget;
    inst->flags &= (uint16_t) ~(FLAG_NSW | FLAG_NUW | FLAG_EXACT);
    for (uint32_t i = 0; i < inst->arg_count; i++)
        drop_promises(inst_arg(inst, i), budget);
}

void value_drop_promises(const Value *value) {
    unsigned budget = 4 * RANGE_QUICK;
    drop_promises(value, &budget);
}

static bool is_first_exit(const Loop *loop, const Block *block) {
    for (uint32_t i = 0; i < loop->exits.count; i++)
        if (!dom_dominates(dom_tree(block->func), block, loop->exits.items[i]->from))
            return false;
    return true;
}

void loop_drop_exit_promises(const Loop *loop) {
    for (uint32_t i = 0; i < loop->exits.count; i++) {
        const Block *from = loop->exits.items[i]->from;
        if (from->last->op == OP_BRANCH && !is_first_exit(loop, from))
            value_drop_promises(inst_arg(from->last, 0));
    }
}
