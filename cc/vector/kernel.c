// Copies kernels, for the rewrites that make other versions of one.
#include "cc/vector/kernel.h"

bool access_offset_from(const Kernel *kernel, const Access *first, const Access *other,
                        int64_t *offset) {
    const Poly *gap = poly_sub(&kernel->scev->table, other->start, first->start);
    if (!poly_is_constant(gap) || first->step != other->step ||
        first->inner_step != other->inner_step)
        return false;
    *offset = poly_signed(gap);
    return true;
}

Node *access_load_node(Graph *graph, Access *access) {
    Node model = {
        .kind = NODE_LOAD, .access = access, .range = range_full(type_bits(access->type))};
    return node_of_bits(graph, model, access->type);
}

Kernel *kernel_copy(const Kernel *old) {
    Arena *arena = old->graph->arena;
    Kernel *kernel = arena_copy(arena, old, sizeof *old);
    kernel->accesses = (AccessVec){0};
    kernel->footprints.count = kernel->footprints.capacity = 0;
    kernel->footprint_insts.count = kernel->footprint_insts.capacity = 0;
    kernel->reductions.count = kernel->reductions.capacity = 0;
    for (uint32_t i = 0; i < old->reductions.count; i++) {
        Reduction copy = old->reductions.items[i];
        copy.terms.items =
            arena_copy(arena, copy.terms.items, copy.terms.count * sizeof(Contribution));
        copy.terms.capacity = copy.terms.count;
        vec_push(arena, &kernel->reductions, copy);
    }
    return kernel;
}

uint32_t kernel_add_access(Kernel *kernel, Access model) {
    Access *access = arena_copy(kernel->graph->arena, &model, sizeof model);
    if (!access->is_store && !access->is_hoisted)
        access->data = access_load_node(kernel->graph, access);
    vec_push(kernel->graph->arena, &kernel->accesses, access);
    return kernel->accesses.count - 1;
}

void kernel_add_footprint(Kernel *kernel, const Kernel *old, uint32_t index, unsigned position,
                          unsigned member) {
    Footprint footprint = old->footprints.items[index];
    footprint.position = position;
    footprint.member = member;
    vec_push(kernel->graph->arena, &kernel->footprints, footprint);
    vec_push(kernel->graph->arena, &kernel->footprint_insts, old->footprint_insts.items[index]);
}

uint32_t kernel_index_of(const Kernel *kernel, const Access *access) {
    uint32_t index = 0;
    while (kernel->accesses.items[index] != access)
        index++;
    return index;
}

Node *node_substitute(Substitution *substitution, Node *node) {
    if (!node || node->is_invariant)
        return node;
    Node *result = map_pointer(&substitution->done, node->id);
    if (result)
        return result;
    result = substitution->replace(substitution, node);
    if (!result) {
        Node *args[3];
        bool is_changed = false;
        for (unsigned i = 0; i < 3; i++) {
            args[i] = node_substitute(substitution, node->args[i]);
            is_changed = is_changed || args[i] != node->args[i];
        }
        result = is_changed ? node_rebuild(substitution->graph, node, args) : node;
        if (result->type == TYPE_VOID)
            result = node_bounded(substitution->graph, result, node->bounds);
    }
    map_slot(substitution->graph->arena, &substitution->done, node->id)->pointer = result;
    return result;
}

void kernel_substitute(Kernel *kernel, Substitution *substitution) {
    for (uint32_t i = 0; i < kernel->accesses.count; i++) {
        Access *access = kernel->accesses.items[i];
        access->index = node_substitute(substitution, access->index);
        access->condition = node_substitute(substitution, access->condition);
        if (access->is_store)
            access->data = node_substitute(substitution, access->data);
    }
    for (uint32_t i = 0; i < kernel->reductions.count; i++) {
        Reduction *reduction = &kernel->reductions.items[i];
        for (uint32_t j = 0; j < reduction->terms.count; j++) {
            Contribution *term = &reduction->terms.items[j];
            term->value = node_substitute(substitution, term->value);
            term->condition = node_substitute(substitution, term->condition);
        }
    }
    kernel->stop = node_substitute(substitution, kernel->stop);
}
