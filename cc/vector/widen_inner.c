// Lowers the loop within a vectorised one. All lanes go round it together, since its count is the
// same for each; its accumulators are vectors, and its pointers start afresh for every vector.
#include "cc/vector/widen.h"

typedef struct {
    Value *first, *param;
    const Poly *step;
} InnerPointer;

struct InnerState {
    Builder entry; // just before the inner loop
    Block *block;
    Value **params; // by position in the scalar loop's header
    VEC(InnerPointer) pointers;
};

Builder *widen_place_for(Widener *w, Value *const args[3], bool is_mask) {
    uint32_t latest = 0;
    for (unsigned i = 0; i < 3 && args[i]; i++)
        latest = MAX(latest, value_block(args[i]) ? value_block(args[i])->id : 0);
    // The plan's blocks are numbered in the order that they run. There is one predicate register,
    // so a mask is made near its use.
    if (latest < w->header->id && !is_mask)
        return &w->before;
    return w->inner && latest < w->inner->block->id ? &w->inner->entry : &w->body;
}

Value *widen_inner_pointer(Widener *w, Value *first, const Poly *step) {
    struct InnerState *inner = w->inner;
    if (!inner || poly_equals(step, 0))
        return inner ? first : NULL;
    for (uint32_t i = 0; i < inner->pointers.count; i++)
        if (inner->pointers.items[i].first == first && inner->pointers.items[i].step == step)
            return inner->pointers.items[i].param;
    vec_push(w->arena, &inner->pointers,
             (InnerPointer){first, block_add_param(inner->block, TYPE_PTR), step});
    return vec_last(&inner->pointers).param;
}

static Value *widen_carried(Widener *w, Node *node, const Value *param) {
    unsigned bits = type_bits(param->type);
    if (type_is_float(param->type))
        return bits == w->width ? widen_value(w, node) : NULL;
    return widen_low(w, node, MIN(bits, w->width));
}

static void pass_values(Edge *edge, Value *const *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (values[i])
            edge_add_arg(edge, values[i]);
}

static void wire_loop(Widener *w, struct InnerState *state, Value *const *starts,
                      Value *const *nexts, Block *after) {
    const InnerLoop *inner = w->kernel->inner;
    uint32_t count = inner->loop->header->params.count;
    Value *left = build_with_int(&w->body, OP_ADD, block_add_param(state->block, TYPE_I32), -1);
    build_branch(&w->body, build_compare(&w->body, COND_NE, left, const_int(w->func, TYPE_I32, 0)),
                 state->block, after);
    Edge *back = state->block->succs.items[0], *entry;
    if (inner->guard) {
        build_branch(&state->entry, inner->guard, inner->guard_sense ? state->block : after,
                     inner->guard_sense ? after : state->block);
        entry = state->entry.block->succs.items[!inner->guard_sense];
        pass_values(state->entry.block->succs.items[inner->guard_sense], starts, count);
    } else {
        entry = build_jump(&state->entry, state->block);
    }
    pass_values(entry, starts, count);
    pass_values(back, nexts, count);
    pass_values(state->block->succs.items[1], nexts, count);
    Builder b = builder_before(left->inst);
    for (uint32_t i = 0; i < state->pointers.count; i++) {
        const InnerPointer *pointer = &state->pointers.items[i];
        edge_add_arg(entry, pointer->first);
        edge_add_arg(back, build_binary(&b, OP_PTR_ADD, pointer->param,
                                        widen_expand(w, pointer->step, TYPE_I32)));
    }
    edge_add_arg(entry, widen_expand(w, inner->rounds, TYPE_I32));
    edge_add_arg(back, left);
}

// Gives what the loop leaves, by position.
static Value **widen_inner_loop(Widener *w) {
    const Kernel *kernel = w->kernel;
    const InnerLoop *inner = kernel->inner;
    const ValueVec *params = &inner->loop->header->params;
    Value **starts = NEW_ARRAY(w->arena, Value *, params->count),
          **nexts = NEW_ARRAY(w->arena, Value *, params->count);
    for (uint32_t i = 0; i < kernel->accesses.count && !kernel->accesses.items[i]->inner_step; i++)
        if (!kernel->accesses.items[i]->is_store && !kernel->accesses.items[i]->is_hoisted)
            widen_load(w, kernel->accesses.items[i]->data, 1);
    for (uint32_t i = 0; i < params->count; i++)
        if (inner->starts[i] && !(starts[i] = widen_carried(w, inner->starts[i], params->items[i])))
            return NULL;
    struct InnerState state = {w->body, widen_new_block(w),
                               .params = NEW_ARRAY(w->arena, Value *, params->count)};
    state.block->hints = w->header->hints;
    for (uint32_t i = 0; i < params->count; i++)
        state.params[i] = starts[i] ? block_add_param(state.block, starts[i]->type) : NULL;
    w->inner = &state;
    w->body.block = state.block;
    bool is_done = true;
    for (uint32_t i = 0; i < params->count && is_done; i++)
        is_done =
            !starts[i] || (nexts[i] = widen_carried(w, inner->nexts[i], params->items[i])) != NULL;
    w->inner = NULL;
    if (!is_done)
        return NULL;
    Block *after = widen_new_block(w);
    wire_loop(w, &state, starts, nexts, after);
    w->body.block = after;
    for (uint32_t i = 0; i < params->count; i++)
        state.params[i] = starts[i] ? block_add_param(after, starts[i]->type) : NULL;
    return state.params;
}

Value *widen_inner_value(Widener *w, const Node *node) {
    if (node->kind == NODE_CARRIED)
        return w->inner && node->value->block == w->kernel->inner->loop->header
                   ? w->inner->params[node->value->position]
                   : widen_fail(w, "a running result is used while it runs");
    if (!w->has_run_inner) {
        w->has_run_inner = true;
        w->finals = widen_inner_loop(w);
    }
    return w->finals ? w->finals[node->value->position] : NULL;
}
