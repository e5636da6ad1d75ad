// Keeps a loop's counter from being live beside its next value, which would cost a move in every
// round. The step goes as late as it can, and what still wants the old value after it, such as the
// test of `while (n--)` or the code after the loop, works from the new one instead.
#include "cc/analysis/analyses.h"
#include "cc/ir/build.h"
#include "cc/opt/passes.h"

enum { MOST_USES = 32 };

static bool has_few_uses(const Value *value) {
    unsigned count = 0;
    for (const Use *use = value->uses; use; use = use->next)
        if (++count > MOST_USES)
            return false;
    return true;
}

static bool reads(const Inst *inst, const Value *value) {
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (inst_arg(inst, i) == value)
            return true;
    return false;
}

// A step whose result matters only from the latch on moves there, behind the last use of the old
// value that comes before any of the new.
static void sink_step(const DomTree *dom, const Loop *loop, Inst *step) {
    const Value *next = inst_result(step), *old = inst_arg(step, 0);
    for (const Use *use = next->uses; use; use = use->next)
        if (!dom_dominates(dom, loop->latch, use->user->block))
            return;
    Inst *place = step->block == loop->latch ? step : loop->latch->first;
    for (Inst *inst = place; inst != loop->latch->last && !reads(inst, next); inst = inst->next)
        if (inst != step && reads(inst, old) && inst->op != OP_ICMP)
            place = inst->next;
    inst_place(step, loop->latch, place);
}

static bool is_equality_with_number(const Use *use) {
    const Inst *test = use->user;
    return test->op == OP_ICMP && cond_is_equality(test->cond) &&
           value_is_number(inst_arg(test, 1));
}

static bool comes_after(const Inst *inst, const Inst *step) {
    while (step && step != inst)
        step = step->next;
    return step != NULL;
}

static void use_new_value(const DomTree *dom, const Loop *loop, Inst *step) {
    Value *next = inst_result(step), *old = inst_arg(step, 0);
    int64_t amount = value_signed(inst_arg(step, 1));
    Func *func = step->block->func;
    FOR_USES(use, old) {
        Inst *user = use->user;
        if (user == step || !dom_dominates(dom, step->block, user->block))
            continue;
        if (!loop_contains(loop, user->block)) {
            Builder b = builder_before(user);
            use_set(use, build_binary(&b, step->op, next, const_int(func, TYPE_I32, -amount)));
        } else if (is_equality_with_number(use) && user->block == loop->latch &&
                   (step->block != loop->latch || comes_after(user, step))) {
            const Value *bound = inst_arg(user, 1);
            inst_set_arg(user, 1, const_int(func, bound->type, value_signed(bound) + amount));
            use_set(use, next);
        } else {
            continue;
        }
        // The last step may go beyond what the program itself would have made use of.
        step->flags &= (uint16_t)~FLAGS_POISON;
    }
}

static void step_late(Context *ctx, Func *func) {
    (void)ctx;
    const LoopForest *forest = loop_forest(func);
    const DomTree *dom = dom_tree(func);
    for (uint32_t i = 0; i < forest->loops.count; i++) {
        const Loop *loop = forest->loops.items[i];
        for (uint32_t k = 0; k < loop->header->params.count; k++) {
            const Value *param = loop->header->params.items[k];
            Inst *step = value_inst(edge_arg(loop->back_edge, k));
            if (!step || (step->op != OP_ADD && step->op != OP_PTR_ADD) ||
                inst_arg(step, 0) != param || !value_is_number(inst_arg(step, 1)) ||
                type_is_vector(param->type) || loop_of(forest, loop->latch) != loop ||
                !has_few_uses(param) || !has_few_uses(inst_result(step)))
                continue;
            sink_step(dom, loop, step);
            use_new_value(dom, loop, step);
        }
    }
}

const Pass step_late_pass = {"step-late", step_late, .needs = SIMPLE_LOOPS, .keeps = KEEPS_CFG};
