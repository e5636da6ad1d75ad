// Treats neighbouring fields, such as a stereo frame or half an RGBA pixel, as one wide element.
// The fields are then shifts and masks of a lane, and the accesses are contiguous, or interleave
// whole lanes.
#include "cc/vector/kernel.h"

typedef struct {
    Substitution substitution;
    const Kernel *old;
    Kernel *kernel;
    unsigned size; // of a record; 0 for whatever a round steps by
    Node **loaded; // by old access
} Fusion;

typedef struct {
    const Poly *start;
    int64_t size, offset; // the latter is the field's
    unsigned align;
    bool has_gaps;
} Record;

// 0 if it can't be a field.
static int64_t record_size(const Fusion *fusion, const Access *access) {
    if (access->index || access->condition || access->period || !type_is_int(access->type) ||
        !poly_is_constant(access->step))
        return 0;
    int64_t step = poly_signed(access->step), size = fusion->size ? fusion->size : step;
    bool divides =
        step == size || (fusion->size && (step == -size || step == 2 * size || step == 4 * size));
    return divides && (size == 2 || size == 4) && access_size(access) < size ? size : 0;
}

// Records are counted from the lowest of the fields that move together.
static const Access *lowest_field(const Fusion *fusion, const Access *field) {
    const Access *lowest = field;
    for (uint32_t i = 0; i < fusion->old->accesses.count; i++) {
        const Access *other = fusion->old->accesses.items[i];
        int64_t offset;
        if (record_size(fusion, other) && access_offset_from(fusion->old, lowest, other, &offset) &&
            offset < 0)
            lowest = other;
    }
    return lowest;
}

// The bytes that the round touches of the record at `offset` from `lowest`, or for a store those
// that it stores. 0 if it stores one twice, or a field straddles the end.
static uint64_t covered_bytes(const Fusion *fusion, const Access *lowest, int64_t start,
                              int64_t size, bool is_store) {
    uint64_t covered = 0;
    for (uint32_t i = 0; i < fusion->old->accesses.count; i++) {
        const Access *other = fusion->old->accesses.items[i];
        int64_t offset;
        if (!record_size(fusion, other) || (is_store && !other->is_store) ||
            !access_offset_from(fusion->old, lowest, other, &offset) || offset < start ||
            offset >= start + size)
            continue;
        uint64_t bytes = low_bits((unsigned)access_size(other)) << (offset - start);
        if ((is_store && (covered & bytes)) || bytes > low_bits((unsigned)size))
            return 0;
        covered |= bytes;
    }
    return covered;
}

// Whether the round after the last of a loop of whole vectors reaches the end of the record.
static bool next_round_passes_gap(const Fusion *fusion, const Access *field, uint64_t covered,
                                  int64_t size) {
    int64_t round_step = poly_signed(field->step) / (fusion->old->pairs_rounds ? 2 : 1);
    return fusion->size && covered && round_step > 0 && bit_length(covered) + round_step >= size;
}

// A record can be stored if the round stores each byte once. It can be loaded if the round touches
// all of it, or where rounds are sure to follow, so that what it skips lies between two elements.
static bool find_record(const Fusion *fusion, const Access *field, Record *record) {
    int64_t size = record_size(fusion, field), offset = 0;
    if (size == 0)
        return false;
    const Access *lowest = lowest_field(fusion, field);
    access_offset_from(fusion->old, lowest, field, &offset);
    int64_t start = offset - offset % size;
    uint64_t covered = covered_bytes(fusion, lowest, start, size, field->is_store);
    *record = (Record){poly_offset(&fusion->old->scev->table, lowest->start, start), size,
                       offset - start, MIN(field->align, (unsigned)access_size(field)),
                       covered != low_bits((unsigned)size)};
    if (record->offset % access_size(field) != 0)
        record->align = 1;
    return !record->has_gaps ||
           (!field->is_store && next_round_passes_gap(fusion, field, covered, size));
}

static uint32_t find_or_add_record(Kernel *kernel, const Access *field, const Record *record) {
    Access whole = *field;
    whole.start = record->start;
    whole.align = record->align;
    whole.type = type_int(8 * (unsigned)record->size);
    whole.data = node_number(kernel->graph, 0);
    whole.is_record = true;
    kernel->reads_gaps = kernel->reads_gaps || record->has_gaps;
    for (uint32_t i = 0; i < kernel->accesses.count; i++) {
        const Access *made = kernel->accesses.items[i];
        if (made->is_record && made->start == whole.start && made->step == whole.step &&
            made->is_store == whole.is_store)
            return i;
    }
    return kernel_add_access(kernel, whole);
}

// Gives the index of the new access that does the old one's work.
static uint32_t fuse_access(Fusion *fusion, uint32_t index) {
    Kernel *kernel = fusion->kernel;
    Graph *graph = kernel->graph;
    const Access *field = fusion->old->accesses.items[index];
    Record record;
    bool is_fused = find_record(fusion, field, &record);
    uint32_t at =
        is_fused ? find_or_add_record(kernel, field, &record) : kernel_add_access(kernel, *field);
    Access *made = kernel->accesses.items[at];
    if (is_fused && field->is_store) {
        Node *bits = node_wrap(graph, field->data, type_bits(field->type), false);
        made->data = node_binary(graph, NODE_OR, made->data,
                                 node_with(graph, NODE_SHL, bits, 8 * record.offset));
    }
    fusion->loaded[index] = made->data;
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

Kernel *kernel_fuse_fields(const Kernel *old, unsigned size) {
    Fusion fusion = {{old->graph, replace_load, {0}}, old, .size = size};
    Record record;
    bool any = false;
    for (uint32_t i = 0; i < old->accesses.count && !any; i++)
        any = find_record(&fusion, old->accesses.items[i], &record);
    if (!any || old->inner)
        return NULL;
    fusion.kernel = kernel_copy(old);
    fusion.loaded = NEW_ARRAY(old->graph->arena, Node *, old->accesses.count);
    for (uint32_t i = 0; i < old->accesses.count; i++)
        kernel_add_footprint(fusion.kernel, old, i, fuse_access(&fusion, i), 0);
    kernel_substitute(fusion.kernel, &fusion.substitution);
    return fusion.kernel;
}
