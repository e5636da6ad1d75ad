// Treats a small record, such as a stereo frame or an RGBA pixel, as one wide element. Its fields
// are then shifts and masks of a lane, and the accesses are contiguous.
#include "cc/vector/kernel.h"

enum { MAX_RECORD = 4 };

typedef struct {
    Substitution substitution;
    const Kernel *old;
    Kernel *kernel;
    Node **loaded; // by old access
} Fusion;

bool access_offset_from(const Kernel *kernel, const Access *first, const Access *other,
                        int64_t *offset) {
    const Poly *gap = poly_sub(&kernel->scev->table, other->start, first->start);
    if (!poly_is_constant(gap) || first->step != other->step ||
        first->inner_step != other->inner_step)
        return false;
    *offset = poly_signed(gap);
    return true;
}

static bool is_field(const Access *access) {
    return !access->index && !access->condition && type_is_int(access->type) &&
           (poly_equals(access->step, 2) || poly_equals(access->step, MAX_RECORD)) &&
           access_size(access) < poly_signed(access->step);
}

// Whether `other` lies within the record that starts where `first` does.
static bool is_within(const Kernel *kernel, const Access *first, const Access *other,
                      int64_t *offset) {
    return is_field(other) && access_offset_from(kernel, first, other, offset) && *offset >= 0 &&
           *offset + access_size(other) <= poly_signed(first->step);
}

// A record can be loaded if the round touches all of it, and stored if it stores each byte once.
static bool starts_record(const Kernel *kernel, const Access *first, bool is_store) {
    uint64_t covered = 0;
    int64_t offset;
    for (uint32_t i = 0; i < kernel->accesses.count && is_field(first); i++) {
        const Access *other = kernel->accesses.items[i];
        if (!is_within(kernel, first, other, &offset) || (is_store && !other->is_store))
            continue;
        uint64_t bytes = low_bits((unsigned)access_size(other)) << offset;
        if (is_store && (covered & bytes))
            return false;
        covered |= bytes;
    }
    return is_field(first) && covered == low_bits((unsigned)poly_signed(first->step));
}

static const Access *record_of(const Kernel *kernel, const Access *field, int64_t *offset) {
    const Access *best = NULL;
    for (uint32_t i = 0; i < kernel->accesses.count; i++) {
        const Access *first = kernel->accesses.items[i];
        int64_t own;
        if (is_within(kernel, first, field, &own) && (!best || own > *offset) &&
            starts_record(kernel, first, field->is_store)) {
            best = first;
            *offset = own;
        }
    }
    return best;
}

Node *access_load_node(Graph *graph, Access *access) {
    Node model = {
        .kind = NODE_LOAD, .access = access, .range = range_full(type_bits(access->type))};
    return node_of_bits(graph, model, access->type);
}

static uint32_t add_access(Kernel *kernel, Access model) {
    Access *access = arena_copy(kernel->graph->arena, &model, sizeof model);
    if (!access->is_store && !access->is_hoisted)
        access->data = access_load_node(kernel->graph, access);
    vec_push(kernel->graph->arena, &kernel->accesses, access);
    return kernel->accesses.count - 1;
}

// Gives the index of the new access that does the old one's work.
static uint32_t fuse_access(Fusion *fusion, uint32_t index) {
    Kernel *kernel = fusion->kernel;
    Graph *graph = kernel->graph;
    const Access *field = fusion->old->accesses.items[index];
    int64_t offset = 0;
    const Access *first = record_of(fusion->old, field, &offset);
    if (!first) {
        uint32_t at = add_access(kernel, *field);
        fusion->loaded[index] = kernel->accesses.items[at]->data;
        return at;
    }
    Access whole = *first;
    whole.inst = field->inst;
    whole.is_store = field->is_store;
    whole.type = type_int(8 * (unsigned)poly_signed(first->step));
    whole.data = node_number(graph, 0);
    uint32_t at = 0;
    for (; at < kernel->accesses.count; at++) {
        const Access *made = kernel->accesses.items[at];
        if (made->start == whole.start && made->step == whole.step && made->type == whole.type &&
            made->is_store == whole.is_store && made->inner_step == whole.inner_step &&
            !made->condition && !made->index)
            break;
    }
    if (at == kernel->accesses.count)
        add_access(kernel, whole);
    Access *record = kernel->accesses.items[at];
    if (field->is_store) {
        Node *bits = node_wrap(graph, field->data, type_bits(field->type), false);
        record->data =
            node_binary(graph, NODE_OR, record->data, node_with(graph, NODE_SHL, bits, 8 * offset));
    } else {
        fusion->loaded[index] = record->data;
    }
    return at;
}

static Node *replace_load(Substitution *substitution, Node *node) {
    const Fusion *fusion = (Fusion *)substitution;
    Graph *graph = substitution->graph;
    for (uint32_t i = 0; i < fusion->old->accesses.count && node->kind == NODE_LOAD; i++) {
        Node *whole = fusion->loaded[i];
        int64_t offset = 0;
        if (fusion->old->accesses.items[i] != node->access)
            continue;
        if (node->type != TYPE_VOID)
            return whole;
        access_offset_from(fusion->old, whole->access, node->access, &offset);
        whole = node_wrap(graph, whole, whole->bits, node->is_signed);
        return node_wrap(graph, node_with(graph, NODE_SHR, whole, 8 * offset), node->bits,
                         node->is_signed);
    }
    return NULL;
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

void kernel_add_footprint(Kernel *kernel, const Kernel *old, uint32_t index, unsigned position,
                          unsigned member) {
    Footprint footprint = old->footprints.items[index];
    footprint.position = position;
    footprint.member = member;
    vec_push(kernel->graph->arena, &kernel->footprints, footprint);
    vec_push(kernel->graph->arena, &kernel->footprint_insts, old->footprint_insts.items[index]);
}

Kernel *kernel_fuse_fields(const Kernel *old) {
    bool any = false;
    int64_t offset;
    for (uint32_t i = 0; i < old->accesses.count && !any; i++)
        any = is_field(old->accesses.items[i]) && record_of(old, old->accesses.items[i], &offset);
    if (!any || old->inner)
        return NULL;
    Fusion fusion = {{old->graph, replace_load, {0}},
                     old,
                     kernel_copy(old),
                     NEW_ARRAY(old->graph->arena, Node *, old->accesses.count)};
    for (uint32_t i = 0; i < old->accesses.count; i++)
        kernel_add_footprint(fusion.kernel, old, i, fuse_access(&fusion, i), 0);
    kernel_substitute(fusion.kernel, &fusion.substitution);
    return fusion.kernel;
}
