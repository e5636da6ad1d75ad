// The values that outlive a loop. Counters come from the true count, and what follows from them and
// from memory that the loop leaves alone is worked out again, in scalars, for the last round. Only
// failing that is a vector kept, for its last active lane.
#include "cc/vector/widen.h"

enum { MAX_SLICE = 24 };

static const Reduction *reduction_giving(const Kernel *kernel, const Value *value) {
    for (uint32_t i = 0; i < kernel->reductions.count; i++)
        if (kernel->reductions.items[i].next == value)
            return &kernel->reductions.items[i];
    return NULL;
}

static bool is_left_alone(const Kernel *kernel, const Inst *load) {
    MemRef ref = mem_ref_untyped(mem_ref_of(load));
    for (uint32_t i = 0; i < kernel->footprints.count; i++)
        if (kernel->footprints.items[i].is_store &&
            !alias_never(kernel->aliases, &ref, &kernel->footprints.items[i].ref))
            return false;
    return true;
}

static bool can_recompute(Kernel *kernel, Value *value, const Edge *exit, unsigned *budget) {
    const Node *node = kernel_node(kernel, value);
    if (loop_is_invariant(kernel->loop, value) || map_find(&kernel->hoisted, value->id) ||
        reduction_giving(kernel, value) ||
        (node && node->kind == NODE_INDUCTION && node->bits == type_bits(value->type)))
        return true;
    const Inst *inst = value_inst(value);
    if (!inst || *budget == 0 || loop_of(kernel->loop->forest, inst->block) != kernel->loop ||
        (inst->op == OP_LOAD && !is_left_alone(kernel, inst)))
        return false;
    --*budget;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (!can_recompute(kernel, inst_arg(inst, i), exit, budget))
            return false;
    return true;
}

bool kernel_can_leave(Kernel *kernel, const Edge *exit) {
    for (uint32_t i = 0; i < exit->args.count; i++) {
        Value *value = edge_arg(exit, i);
        unsigned budget = MAX_SLICE;
        if (can_recompute(kernel, value, exit, &budget))
            continue;
        Node *node = kernel_node(kernel, value);
        if (!node || node->type == TYPE_I1 || kernel->early_exit)
            return remark_refuse(
                kernel->remark, "%s is wanted after it",
                remark_name(kernel->remark, value_inst(value), "a value of its last round"));
        Reduction final = {REDUCTION_FINAL, value, value, .bits = type_bits(value->type)};
        vec_push(kernel->graph->arena, &final.terms, (Contribution){node, NULL, false});
        vec_push(kernel->graph->arena, &kernel->reductions, final);
    }
    return true;
}

Value *widen_in_round(Widener *w, const Node *node, Type type, Value *round) {
    Builder *b = &w->after;
    Type number = type_int(type_bits(type));
    if (node->kind == NODE_INVARIANT && node->value->type == type)
        return node->value;
    if (node->kind != NODE_INDUCTION) {
        Value *scalar = widen_scalar(w, node, number);
        return type == TYPE_PTR ? build_convert(b, OP_INTTOPTR, type, scalar) : scalar;
    }
    Scev *scev = w->kernel->scev;
    Type own = type == TYPE_PTR ? type : type_int(node->bits);
    const Poly *last = round ? NULL
                             : scev_in_round(scev, node->recurrence,
                                             poly_offset(&scev->table, w->kernel->rounds, -1));
    if (last)
        return build_resize(b, type, widen_expand(w, last, own), false);
    if (!round)
        round = build_with_int(b, OP_ADD, widen_expand(w, w->kernel->rounds, TYPE_I32), -1);
    Value *start = widen_expand(w, node->recurrence.start, own);
    Value *step = widen_expand(w, node->recurrence.step, type_int(node->bits));
    Value *way = build_binary(b, OP_MUL, build_resize(b, step->type, round, false), step);
    return build_resize(b, type,
                        build_binary(b, type == TYPE_PTR ? OP_PTR_ADD : OP_ADD, start, way), false);
}

static Value *recompute(Widener *w, Value *value, Value *round, Value *const *results) {
    const Kernel *kernel = w->kernel;
    const Reduction *reduction = reduction_giving(kernel, value);
    const Node *node = map_pointer(&kernel->nodes, value->id);
    if (loop_is_invariant(kernel->loop, value))
        return value;
    if (map_find(&kernel->hoisted, value->id))
        return map_pointer(&kernel->hoisted, value->id);
    if (reduction)
        return results[reduction - kernel->reductions.items];
    if (node && node->kind == NODE_INDUCTION && node->bits == type_bits(value->type))
        return widen_in_round(w, node, value->type, round);
    Value *args[3];
    for (uint32_t i = 0; i < value->inst->arg_count; i++)
        args[i] = recompute(w, inst_arg(value->inst, i), round, results);
    return inst_result(build_like(&w->after, value->inst, args));
}

void widen_exit(Widener *w, const Edge *exit, Value *round, Value *const *results) {
    Value **args = NEW_ARRAY(w->arena, Value *, exit->args.count);
    for (uint32_t i = 0; i < exit->args.count; i++)
        args[i] = recompute(w, edge_arg(exit, i), round, results);
    vec_push(w->arena, &w->plan->exits, (PlanExit){exit, w->after.block, args});
}
