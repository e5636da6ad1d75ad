// In a loop of whole vectors, two or four accesses that take turns in memory are one instruction's
// work. A load may leave some of its results unused; a store must have them all.
#include "cc/vector/widen.h"

enum { MAX_GROUP = 4, WORD_BYTES = 4 };

typedef struct {
    unsigned count;
    const Poly *start;
    const Access *members[MAX_GROUP]; // NULL for a gap
} Group;

static unsigned group_size(const Widener *w, const Access *access) {
    int64_t size = access_size(access);
    if (!w->plan->is_whole || access->index || access->condition || access->period ||
        size * 8 != w->width)
        return 0;
    return poly_equals(access->step, 2 * size) ? 2 : poly_equals(access->step, 4 * size) ? 4 : 0;
}

// How many elements `other` lies beyond `first`, if they can be in a group.
static bool distance_between(const Widener *w, const Access *first, const Access *other,
                             int64_t *elements) {
    int64_t offset;
    if (other->is_store != first->is_store || other->type != first->type || !group_size(w, other) ||
        !access_offset_from(w->kernel, first, other, &offset))
        return false;
    *elements = offset / access_size(first);
    return offset % access_size(first) == 0;
}

// Groups are counted from the lowest access. False if two are in one place.
static bool find_group(const Widener *w, const Access *access, Group *group) {
    const AccessVec *all = &w->kernel->accesses;
    int64_t count = group_size(w, access), lowest = 0, at;
    if (count == 0)
        return false;
    for (uint32_t i = 0; i < all->count; i++)
        if (distance_between(w, access, all->items[i], &at))
            lowest = MIN(lowest, at);
    int64_t first = lowest % count;
    *group =
        (Group){(unsigned)count,
                poly_offset(&w->kernel->scev->table, access->start, first * access_size(access)),
                {NULL}};
    for (uint32_t i = 0; i < all->count; i++) {
        if (!distance_between(w, access, all->items[i], &at) || at < first || at >= first + count)
            continue;
        if (group->members[at - first])
            return false;
        group->members[at - first] = all->items[i];
    }
    return true;
}

static bool has_gaps(const Group *group) {
    for (unsigned i = 0; i < group->count; i++)
        if (!group->members[i])
            return true;
    return false;
}

// Whether these instructions need more than their elements' alignment is in doubt, so they get a
// word's.
static Value *group_pointer(Widener *w, const Group *group, const Access *access) {
    bool is_known = access->align >= WORD_BYTES && access_size(access) == WORD_BYTES;
    for (uint32_t i = 0; i < w->must_be_aligned.count && !is_known; i++) {
        const Poly *gap =
            poly_sub(&w->kernel->scev->table, group->start, w->must_be_aligned.items[i]);
        is_known = poly_is_constant(gap) && gap->constant % WORD_BYTES == 0;
    }
    if (!is_known)
        vec_push(w->arena, &w->must_be_aligned, group->start);
    return widen_pointer(w, group->start, access);
}

static void note_group(Widener *w, const Group *group, const Access *access, Inst *inst) {
    widen_note_access(w, access, inst);
    for (unsigned i = 0; i < group->count; i++) {
        if (!group->members[i])
            continue;
        widen_merge_tags(w, group->members[i], inst);
        w->plan->order[kernel_index_of(w->kernel, group->members[i])] = w->access_count;
    }
    inst->access.align = (uint8_t)access_size(access);
    inst->access.type_class = 0;
}

Value *widen_interleaved_load(Widener *w, const Access *access) {
    Group group;
    if (!find_group(w, access, &group))
        return NULL;
    unsigned own = 0, first = 0;
    while (group.members[own] != access)
        own++;
    while (!group.members[first])
        first++;
    Inst *load = map_pointer(&w->groups, group.members[first]->data->id);
    if (!load) {
        Type type = widen_memory_type(w, access);
        Value *pointer = group_pointer(w, &group, access);
        load = build_inst(&w->body, OP_LOAD_INTERLEAVED, &pointer, 1,
                          (Type[]){type, type, type, type}, group.count);
        note_group(w, &group, access, load);
        w->reads_gaps = w->reads_gaps || has_gaps(&group);
        map_slot(w->arena, &w->groups, group.members[first]->data->id)->pointer = load;
    }
    return &load->results[own];
}

bool widen_interleaves_store(const Widener *w, const Access *access) {
    Group group;
    return find_group(w, access, &group) && !has_gaps(&group);
}

bool widen_interleaved_store(Widener *w, const Access *access) {
    Group group;
    Value *args[1 + MAX_GROUP];
    if (!find_group(w, access, &group))
        return false;
    for (unsigned i = 0; i < group.count; i++)
        if (kernel_index_of(w->kernel, group.members[i]) > kernel_index_of(w->kernel, access))
            return true;
    for (unsigned i = 0; i < group.count; i++)
        if (!(args[1 + i] = widen_value(w, group.members[i]->data)))
            return false;
    args[0] = group_pointer(w, &group, access);
    note_group(w, &group, access,
               build_op(&w->body, OP_STORE_INTERLEAVED, TYPE_VOID, args, 1 + group.count));
    return true;
}
