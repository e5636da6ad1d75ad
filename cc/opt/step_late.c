// Keeps a loop's counter from being live beside its next value, which would cost a move in every
// round. What still wants the old value after the step works from the new one instead.
//
// `step-back` does that for the code after a loop. It runs before `sink`, which can then move the
// extra work to the paths that need it. `step-late` runs once hardware loops have taken over their
// counters: it puts each step as late as it can, and also deals with the test of `while (n--)`.
#include "cc/analysis/analyses.h"
#include "cc/ir/build.h"
#include "cc/opt/passes.h"

enum { MOST_USES = 32 };

// The addition of a constant that makes the parameter's next value, or NULL.
static Inst *step_of(const Loop *loop, const Value *param) {
    Inst *step = value_inst(edge_arg(loop->back_edge, param->position));
    bool adds =
        step && (step->op == OP_ADD || step->op == OP_PTR_ADD) && inst_arg(step, 0) == param;
    return adds && value_is_number(inst_arg(step, 1)) ? step : NULL;
}

static Value *step_back(Inst *step, Builder b) {
    step->flags = 0;
    Value *amount = const_int(b.func, TYPE_I32, -value_signed(inst_arg(step, 1)));
    return build_binary(&b, step->op, inst_result(step), amount);
}

// A counter whose old value outlives its step needs two registers and a move in every round. After
// the loop, the old value can be had from the new one instead.
static void shorten_counter(const DomTree *tree, const Loop *loop, Value *param, Inst *step) {
    for (uint32_t i = 0; i < loop->exits.count; i++) {
        Edge *exit = loop->exits.items[i];
        for (uint32_t a = 0; a < exit->args.count; a++)
            if (edge_arg(exit, a) == param && dom_dominates(tree, step->block, exit->from))
                edge_split(exit);
    }
    FOR_USES(use, param) {
        const Block *block = use->user->block;
        const Block *known = dom_is_reachable(tree, block) ? block : block_pred(block, 0);
        if (!loop_contains(loop, block) && dom_dominates(tree, step->block, known))
            use_set(use, step_back(step, builder_before(use->user)));
    }
}

static void step_back_run(Context *ctx, Func *func) {
    (void)ctx;
    const DomTree *tree = dom_tree(func);
    const LoopForest *forest = loop_forest(func);
    for (uint32_t i = 0; i < forest->loops.count; i++) {
        const Loop *loop = forest->loops.items[i];
        for (uint32_t p = 0;
             loop->back_edge && loop->children.count == 0 && p < loop->header->params.count; p++) {
            Value *param = loop->header->params.items[p];
            Inst *step =
                param->type == TYPE_I32 || param->type == TYPE_PTR ? step_of(loop, param) : NULL;
            if (step)
                shorten_counter(tree, loop, param, step);
        }
    }
}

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
            use_set(use, step_back(step, builder_before(user)));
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

// In `out[count++] = x` under a condition, the step can wait until the old value has been used.
static void delay_conditional_step(const Loop *loop, const Value *param) {
    FOR_USES(use, param) {
        Inst *step = use->user;
        if (step->op != OP_ADD || !value_is_number(inst_arg(step, 1)) ||
            !loop_contains(loop, step->block) || !value_has_one_use(inst_result(step)))
            continue;
        Inst *user = inst_result(step)->uses->user;
        if (user == step->block->last && user->op == OP_JUMP)
            inst_place(step, step->block, user);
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
            Inst *step = step_of(loop, param);
            if (type_is_vector(param->type) || !has_few_uses(param))
                continue;
            if (!step)
                delay_conditional_step(loop, param);
            if (!step || loop_of(forest, loop->latch) != loop || !has_few_uses(inst_result(step)))
                continue;
            sink_step(dom, loop, step);
            use_new_value(dom, loop, step);
        }
    }
}

const Pass step_back_pass = {"step-back", step_back_run, .needs = LOOPS};
const Pass step_late_pass = {"step-late", step_late, .needs = SIMPLE_LOOPS};
