#include "cc/opt/params.h"

#include "cc/opt/cfg.h"
#include "cc/opt/numbering.h"
#include "cc/opt/simplify.h"

enum { MAX_TWIN_PARAMS = 16 };

// Whether `x` and `y` are equal, given that the parameters `a` and `b` are.
static bool are_equal_given(const Value *x, const Value *y, const Value *a, const Value *b) {
    if (x == y || (x == a && y == b))
        return true;
    const Inst *step = value_inst(x), *other = value_inst(y);
    return step && other && (step->op == OP_ADD || step->op == OP_PTR_ADD) &&
           step->op == other->op && step->flags == other->flags && inst_arg(step, 0) == a &&
           inst_arg(other, 0) == b && inst_arg(step, 1) == inst_arg(other, 1);
}

Value *param_twin(const Value *param) {
    const Block *block = param->block;
    for (uint32_t p = param->position; p-- > 0 && param->position - p <= MAX_TWIN_PARAMS;) {
        Value *twin = block->params.items[p];
        bool same = twin->type == param->type && twin->uses;
        for (uint32_t i = 0; same && i < block->preds.count; i++) {
            const Edge *edge = block->preds.items[i];
            same = are_equal_given(edge_arg(edge, p), edge_arg(edge, param->position), twin, param);
        }
        if (same)
            return twin;
    }
    return NULL;
}

static Inst *maker(const Value *param, uint32_t pred) {
    const Value *arg = edge_arg(param->block->preds.items[pred], param->position);
    return value_has_one_use(arg) ? value_inst(arg) : NULL;
}

// Conversions and comparisons are mostly free where they are, and so not worth moving.
static bool is_worth_moving(const Inst *inst) {
    OpShape shape = op_table[inst->op].shape;
    return inst_is_speculatable(inst) && !type_is_vector(inst_result(inst)->type) &&
           inst_result(inst)->type != TYPE_I1 &&
           (shape == SHAPE_INT || inst->op == OP_PTR_ADD || inst->op == OP_TRUNC ||
            inst->op == OP_FNEG);
}

// What rotation makes of `while (n--)`: the counter is stepped on both ways in, and its old value
// is tested. With the step at the top, the test is of its result.
static bool is_tested_before_step(const Value *param, const Inst *step) {
    if (step->op != OP_ADD || inst_arg(step, 0) != param || !value_is_number(inst_arg(step, 1)))
        return false;
    const Inst *fork = inst_result(step)->uses->user;
    const Inst *test = fork->op == OP_BRANCH ? value_match(inst_arg(fork, 0), OP_ICMP) : NULL;
    return test && inst_arg(test, 0) == param && value_is_number(inst_arg(test, 1));
}

// Gives the operand that differs, or the number of operands if none does; -1 if it won't do.
static int varying_operand(const DomTree *tree, const Value *param) {
    const Block *block = param->block;
    const Inst *model = maker(param, 0);
    if (!model || !is_worth_moving(model))
        return -1;
    uint32_t varying = model->arg_count;
    for (uint32_t p = 0; p < block->preds.count; p++) {
        const Inst *inst = maker(param, p);
        bool goes_back = dom_rank(tree, block_pred(block, p)) >= dom_rank(tree, block);
        if (!inst || !insts_are_alike(model, inst) ||
            (goes_back && !is_tested_before_step(param, inst)))
            return -1;
        for (uint32_t i = 0; i < inst->arg_count; i++) {
            const Value *x = inst_arg(model, i), *y = inst_arg(inst, i);
            if (x != y && ((varying != i && varying != model->arg_count) || x->type != y->type ||
                           value_is_constant(x) || value_is_constant(y)))
                return -1;
            varying = x != y ? i : varying;
        }
    }
    for (uint32_t i = 0; i < model->arg_count; i++) {
        const Block *home = i == varying ? NULL : value_block(inst_arg(model, i));
        if (home && (home == block || !dom_dominates(tree, home, block)))
            return -1;
    }
    return (int)varying;
}

bool param_absorb_operation(const DomTree *tree, Value *param) {
    Block *block = param->block;
    int varying = block->preds.count > 1 ? varying_operand(tree, param) : -1;
    if (varying < 0)
        return false;
    const Inst *model = maker(param, 0);
    Value *args[] = {inst_arg(model, 0), inst_arg(model, model->arg_count - 1)};
    Builder b = builder_before(block->first);
    Inst *once = build_like(&b, model, args);
    value_replace_uses(param, inst_result(once));
    bool varies = (uint32_t)varying < once->arg_count;
    if (varies) {
        param->type = args[varying]->type;
        inst_set_arg(once, (uint32_t)varying, param);
    }
    for (uint32_t p = 0; p < block->preds.count; p++) {
        Inst *inst = maker(param, p);
        once->flags &= inst->flags;
        edge_set_arg(block->preds.items[p], param->position,
                     varies ? inst_arg(inst, (uint32_t)varying) : const_undef(b.func, param->type));
        remove_with_operands(inst);
    }
    return true;
}
