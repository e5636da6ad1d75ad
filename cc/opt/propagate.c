// Sparse conditional constant propagation, after Wegman and Zadeck, "Constant Propagation with
// Conditional Branches". It assumes that a value is constant and an edge is never taken until it
// sees otherwise, so it finds the constants that go round a loop, which folding alone can't.
// It replaces only block parameters: `simplify` does the rest from there.
#include "cc/analysis/loops.h"
#include "cc/ir/edit.h"
#include "cc/ir/eval.h"
#include "cc/opt/cfg.h"
#include "cc/opt/passes.h"

enum { MOST_ARGS = 3 };

typedef struct {
    Func *func;
    Arena *arena;
    // By value id: NULL while nothing is known, then a constant, and at last the value itself.
    Value **known;
    bool **is_taken; // by block id, then by `pred_index`; NULL until the block is reached
    ValueVec changed;
    BlockVec reached;
} Propagation;

static Value *known_as(const Propagation *p, Value *value) {
    return value_is_constant(value) ? value : p->known[value->id];
}

static void meet(Propagation *p, Value *value, Value *seen) {
    Value *old = p->known[value->id];
    if (!seen || old == seen || old == value)
        return;
    p->known[value->id] = !old && value_is_number(seen) ? seen : value;
    vec_push(p->arena, &p->changed, value);
}

static void reach(Propagation *p, Block *block) {
    if (!p->is_taken[block->id]) {
        p->is_taken[block->id] = NEW_ARRAY(p->arena, bool, block->preds.count + 1);
        vec_push(p->arena, &p->reached, block);
    }
}

static void take(Propagation *p, Edge *edge) {
    reach(p, edge->to);
    if (p->is_taken[edge->to->id][edge->pred_index])
        return;
    p->is_taken[edge->to->id][edge->pred_index] = true;
    for (uint32_t i = 0; i < edge->args.count; i++)
        meet(p, edge->to->params.items[i], known_as(p, edge_arg(edge, i)));
}

static void visit_terminator(Propagation *p, const Inst *inst) {
    const EdgeVec *edges = &inst->block->succs;
    bool chooses = inst->op == OP_BRANCH || inst->op == OP_SWITCH;
    const Value *selector = chooses ? known_as(p, inst_arg(inst, 0)) : NULL;
    if (chooses && !selector)
        return;
    if (!chooses || !value_is_number(selector)) {
        for (uint32_t i = 0; i < edges->count; i++)
            take(p, edges->items[i]);
        return;
    }
    take(p, edge_taken_for(inst->block, selector->bits));
}

// What the one result of a scalar operation is, as far as is known.
static Value *evaluate(const Propagation *p, Inst *inst) {
    uint64_t args[MOST_ARGS] = {0}, bits = 0;
    Value *first = known_as(p, inst_arg(inst, 0));
    if (inst->op == OP_SELECT && first && value_is_number(first))
        return known_as(p, inst_arg(inst, first->bits ? 1 : 2));
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        const Value *arg = known_as(p, inst_arg(inst, i));
        if (!arg || !value_is_number(arg))
            return arg ? inst_result(inst) : NULL;
        args[i] = arg->bits;
    }
    bool is_defined = eval_lane(eval_op_of(inst), args, &bits) == EVAL_OK;
    return is_defined ? const_bits(p->func, inst_result(inst)->type, bits) : inst_result(inst);
}

static void visit(Propagation *p, Inst *inst) {
    if (op_has(inst->op, OP_IS_TERMINATOR)) {
        visit_terminator(p, inst);
        return;
    }
    Value *first = inst->result_count == 1 ? inst_result(inst) : NULL;
    if (first && p->known[first->id] == first)
        return;
    bool is_foldable = first && op_has(inst->op, OP_IS_LANEWISE) && inst->arg_count <= MOST_ARGS &&
                       !type_is_vector(first->type);
    for (uint32_t i = 0; i < inst->result_count; i++)
        meet(p, &inst->results[i], is_foldable ? evaluate(p, inst) : &inst->results[i]);
}

static void revisit_users(Propagation *p, Value *value) {
    for (const Use *use = value->uses; use; use = use->next) {
        const Edge *edge = use->edge;
        if (!edge && p->is_taken[use->user->block->id])
            visit(p, use->user);
        else if (edge && p->is_taken[edge->to->id] && p->is_taken[edge->to->id][edge->pred_index])
            meet(p, use_param(use), p->known[value->id]);
    }
}

static void solve(Propagation *p) {
    Block *entry = p->func->entry;
    for (uint32_t i = 0; i < entry->params.count; i++)
        p->known[entry->params.items[i]->id] = entry->params.items[i];
    reach(p, entry);
    while (p->reached.count > 0 || p->changed.count > 0) {
        if (p->changed.count > 0) {
            revisit_users(p, vec_pop(&p->changed));
            continue;
        }
        const Block *block = vec_pop(&p->reached);
        FOR_INSTS(inst, block)
            visit(p, inst);
    }
}

static void propagate(Context *ctx, Func *func) {
    if (loop_forest(func)->loops.count == 0)
        return;
    Propagation p = {.func = func, .arena = ctx->scratch};
    p.known = NEW_ARRAY(ctx->scratch, Value *, func->value_count);
    p.is_taken = NEW_ARRAY(ctx->scratch, bool *, func->block_count);
    solve(&p);
    FOR_BLOCKS(block, func) {
        for (uint32_t i = 0; i < block->params.count; i++) {
            Value *param = block->params.items[i];
            if (p.known[param->id])
                value_replace_uses(param, p.known[param->id]);
        }
    }
}

const Pass propagate_pass = {"propagate", propagate, .needs = LOOPS};
