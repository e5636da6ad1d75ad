// Runs a loop's rounds from the last to the first, so that one which walks down through memory gets
// contiguous accesses instead of gathers. That is done only if the rounds' order can't be seen: no
// two of them touch the same byte unless both load it, and every reduction commutes.
//
// The footprints and the values that leave the loop still describe it as written.
#include "cc/vector/kernel.h"

typedef struct {
    Substitution substitution;
    const Kernel *old;
    Kernel *kernel;
    bool has_failed;
} Reversal;

static bool walks_down(const Kernel *kernel) {
    for (uint32_t i = 0; i < kernel->accesses.count; i++) {
        const Poly *step = kernel->accesses.items[i]->step;
        if (poly_is_constant(step) && poly_signed(step) < 0)
            return true;
    }
    return false;
}

// Whether both lie within one record, and each round has a record of its own.
static bool keep_to_own_round(const Kernel *kernel, const Footprint *a, const Footprint *b) {
    const Poly *gap = poly_sub(&kernel->scev->table, b->start, a->start);
    if (!gap || !poly_is_constant(gap) || a->step != b->step || !poly_is_constant(a->step) ||
        a->spread != 0 || b->spread != 0)
        return false;
    int64_t step = poly_signed(a->step), offset = poly_signed(gap);
    return MAX((int64_t)a->size, offset + b->size) - MIN(offset, 0) <= MAX(step, -step);
}

static bool order_is_free(const Kernel *kernel) {
    for (uint32_t i = 0; i < kernel->reductions.count; i++)
        if (kernel->reductions.items[i].kind > REDUCTION_XOR ||
            kernel->reductions.items[i].is_ordered)
            return false;
    for (uint32_t i = 0; i < kernel->footprints.count; i++) {
        const Footprint *store = &kernel->footprints.items[i];
        MemRef stored = mem_ref_untyped(store->ref);
        for (uint32_t j = 0; j < kernel->footprints.count && store->is_store; j++) {
            const Footprint *other = &kernel->footprints.items[j];
            if (!keep_to_own_round(kernel, store, other) &&
                (i == j || !alias_never(kernel->aliases, &stored, &other->ref)))
                return false;
        }
    }
    return true;
}

static Recurrence reverse_recurrence(Reversal *reversal, Recurrence forwards) {
    Scev *scev = reversal->old->scev;
    const Poly *last = poly_offset(&scev->table, reversal->old->rounds, -1);
    Recurrence backwards = {scev_in_round(scev, forwards, last),
                            poly_scale(&scev->table, forwards.step, -1)};
    if (backwards.start && backwards.step)
        return backwards;
    reversal->has_failed = true;
    return forwards;
}

static Node *reverse_leaf(Substitution *substitution, Node *node) {
    Reversal *reversal = (Reversal *)substitution;
    Node model = *node;
    if (node->kind == NODE_PREVIOUS || node->kind == NODE_CARRIED)
        reversal->has_failed = true;
    if (node->kind != NODE_INDUCTION && node->kind != NODE_LOAD)
        return NULL;
    if (node->kind == NODE_INDUCTION)
        model.recurrence = reverse_recurrence(reversal, node->recurrence);
    for (uint32_t i = 0; i < reversal->old->accesses.count; i++)
        if (reversal->old->accesses.items[i] == node->access)
            model.access = reversal->kernel->accesses.items[i];
    return node_intern(substitution->graph, model);
}

Kernel *kernel_reverse(const Kernel *old) {
    if (old->inner || old->early_exit || !walks_down(old) || !order_is_free(old))
        return NULL;
    Arena *arena = old->graph->arena;
    Kernel *kernel = kernel_copy(old);
    Reversal reversal = {{old->graph, reverse_leaf, {0}}, old, kernel, false};
    for (uint32_t i = 0; i < old->accesses.count; i++) {
        Access *access = arena_copy(arena, old->accesses.items[i], sizeof *access);
        Recurrence address =
            reverse_recurrence(&reversal, (Recurrence){access->start, access->step});
        access->start = address.start;
        access->step = address.step;
        vec_push(arena, &kernel->accesses, access);
        kernel_add_footprint(kernel, old, i, i, 0);
        if (!access->is_store)
            access->data = node_substitute(&reversal.substitution, access->data);
    }
    kernel_substitute(kernel, &reversal.substitution);
    return reversal.has_failed ? NULL : kernel;
}
