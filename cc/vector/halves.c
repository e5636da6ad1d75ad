// Puts two rounds in each lane. Once their narrow elements are fused, the even rounds have the
// bottom half of a lane and the odd ones the top: one access then serves twice as many elements,
// and the arithmetic uses the widening and narrowing instructions for those halves.
#include "cc/vector/kernel.h"

// Rewrites a round's expressions for the even rounds or the odd.
typedef struct {
    Substitution substitution;
    const Kernel *old;
    Kernel *kernel;
    unsigned parity;
    bool has_failed;
} Half;

static Recurrence every_other(Half *half, Recurrence all) {
    PolyTable *table = &half->old->scev->table;
    Recurrence own = {half->parity ? poly_add(table, all.start, all.step) : all.start,
                      poly_scale(table, all.step, 2)};
    half->has_failed = half->has_failed || !own.start;
    return own.start ? own : all;
}

static Node *replace_leaf(Substitution *substitution, Node *node) {
    Half *half = (Half *)substitution;
    Node model = *node;
    if (node->kind == NODE_PREVIOUS || node->kind == NODE_CARRIED)
        half->has_failed = true;
    if (node->kind != NODE_INDUCTION && node->kind != NODE_LOAD)
        return NULL;
    if (node->kind == NODE_INDUCTION)
        model.recurrence = every_other(half, node->recurrence);
    for (uint32_t i = 0; i < half->old->accesses.count; i++)
        if (half->old->accesses.items[i] == node->access)
            model.access = half->kernel->accesses.items[2 * i + half->parity];
    return node_intern(substitution->graph, model);
}

static void fill_in_half(Half *half) {
    Substitution *substitution = &half->substitution;
    const Kernel *old = half->old;
    for (uint32_t i = 0; i < old->accesses.count; i++) {
        Access *access = half->kernel->accesses.items[2 * i + half->parity];
        Recurrence address = every_other(half, (Recurrence){access->start, access->step});
        access->start = address.start;
        access->step = address.step;
        if (access->is_store)
            access->data = node_substitute(substitution, access->data);
    }
    for (uint32_t i = 0; i < old->reductions.count; i++) {
        for (uint32_t j = 0; j < old->reductions.items[i].terms.count; j++) {
            Contribution term = old->reductions.items[i].terms.items[j];
            term.value = node_substitute(substitution, term.value);
            term.condition = node_substitute(substitution, term.condition);
            vec_push(old->graph->arena, &half->kernel->reductions.items[i].terms, term);
        }
    }
}

Kernel *kernel_pair_rounds(const Kernel *old) {
    for (uint32_t i = 0; i < old->accesses.count; i++) {
        const Access *access = old->accesses.items[i];
        if (!access->is_hoisted && (access->condition || access->index))
            return NULL;
    }
    Kernel *kernel = kernel_copy(old);
    // Each copy keeps the footprint of all the rounds, which errs on the safe side.
    for (uint32_t i = 0; i < 2 * old->accesses.count; i++)
        kernel_add_footprint(kernel, old, i / 2,
                             kernel_add_access(kernel, *old->accesses.items[i / 2]), 0);
    for (uint32_t i = 0; i < kernel->reductions.count; i++)
        kernel->reductions.items[i].terms.count = 0;
    for (unsigned parity = 0; parity < 2; parity++) {
        Half half = {{old->graph, replace_leaf, {0}}, old, kernel, parity, false};
        fill_in_half(&half);
        if (half.has_failed)
            return NULL;
    }
    kernel->pairs_rounds = true;
    return kernel;
}
