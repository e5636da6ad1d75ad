// Merges values that are copies of each other, the most frequent copies first.
#include <stdlib.h>

#include "backend/armv81m/regalloc/allocator.h"

// Interleaving two pieces takes time in their size, so very large ones are left apart.
enum { LARGEST_INTERLEAVED = 4000 };

typedef struct {
    Allocator *a;
    uint32_t *leaders; // by piece id, for union-find
} Merger;

static Piece *leader_of(const Merger *m, const Piece *piece) {
    uint32_t id = piece->id;
    while (m->leaders[id] != id)
        id = m->leaders[id] = m->leaders[m->leaders[id]];
    return m->a->pieces.items[id];
}

static bool overlap(const SegmentVec *x, const SegmentVec *y) {
    for (uint32_t i = 0, k = 0; i < x->count && k < y->count;) {
        if (x->items[i].to <= y->items[k].from)
            i++;
        else if (y->items[k].to <= x->items[i].from)
            k++;
        else
            return true;
    }
    return false;
}

// Merges from the back, so that appending costs only what is appended.
#define MERGE_SORTED(arena, into, from, key)                                                       \
    do {                                                                                           \
        uint32_t kept = (into)->count, added = (from)->count;                                      \
        vec_extend(arena, into, kept + added);                                                     \
        for (uint32_t at = kept + added; added > 0;) {                                             \
            bool is_kept = kept > 0 && (into)->items[kept - 1].key > (from)->items[added - 1].key; \
            (into)->items[--at] = is_kept ? (into)->items[--kept] : (from)->items[--added];        \
        }                                                                                          \
    } while (0)

static void try_merge(const Merger *m, Piece *x, Piece *y) {
    if (x->segments.items[0].from > y->segments.items[0].from) {
        try_merge(m, y, x);
        return;
    }
    RegClass common = class_intersect(x->reg_class, y->reg_class);
    if (x == y || common == CLASS_NONE)
        return;
    bool appends = vec_last(&x->segments).to <= y->segments.items[0].from;
    if (!appends && (x->touches.count + y->touches.count > LARGEST_INTERLEAVED ||
                     overlap(&x->segments, &y->segments)))
        return;
    MERGE_SORTED(m->a->arena, &x->segments, &y->segments, from);
    MERGE_SORTED(m->a->arena, &x->touches, &y->touches, position);
    x->reg_class = common;
    y->is_replaced = true;
    m->leaders[y->id] = x->id;
}

static int compare_affinities(const void *left, const void *right) {
    const Affinity *x = left, *y = right;
    if (x->frequency != y->frequency)
        return x->frequency > y->frequency ? -1 : 1;
    return x->order < y->order ? -1 : 1;
}

// A constant is better remade in its partner's register than given that register early, unless it
// would then have to be made on an edge of its own.
static bool should_merge(const Allocator *a, const Affinity *affinity) {
    const ValueInfo *source = &a->values[affinity->first];
    const MBlock *home = a->values[affinity->second].def_block;
    bool is_param = a->values[affinity->second].def_position == a->blocks[home->id].from;
    if (is_param && a->func->frame.returns_twice && !home->is_tail_predicated)
        return false;
    if (!source->recipe || minst_has(source->recipe, ROW_LOADS))
        return true;
    return is_param ? source->def_block->succs.count > 1 : source->def_block == home;
}

// The counter of a tail-predicated loop decides the mask of every instruction in it.
static void pin_counters(const Merger *m) {
    const Allocator *a = m->a;
    FOR_MBLOCKS(block, a->func) {
        const MInst *end = block->is_tail_predicated ? mblock_first_terminator(block) : NULL;
        if (end && operand_is_def(&end->operands[0]))
            leader_of(m, a->values[vreg_index(minst_reg(end, 0))].piece)->is_pinned = true;
    }
}

static void found_family(Allocator *a, Piece *piece) {
    Family *family = piece->family = NEW(a->arena, Family);
    family->from = piece->segments.items[0].from;
    family->to = vec_last(&piece->segments).to;
    uint32_t best = 0;
    for (uint32_t i = 0; i < piece->touches.count; i++) {
        const Touch *touch = &piece->touches.items[i];
        if (touch->fixed && touch->frequency > best) {
            best = touch->frequency;
            family->hint = touch->fixed;
        }
    }
    for (uint32_t i = 0; i < piece->segments.count; i++)
        a->values[piece->segments.items[i].value].family = family;
}

void merge_pieces(Allocator *a) {
    Merger m = {a, NEW_ARRAY(a->arena, uint32_t, a->pieces.count)};
    for (uint32_t i = 0; i < a->pieces.count; i++) {
        m.leaders[i] = i;
        a->pieces.items[i]->reg_class = piece_class(a->pieces.items[i]);
    }
    if (a->affinities.count > 1)
        qsort(a->affinities.items, a->affinities.count, sizeof(Affinity), compare_affinities);
    for (uint32_t i = 0; i < a->affinities.count; i++) {
        const Affinity *affinity = &a->affinities.items[i];
        if (should_merge(a, affinity))
            try_merge(&m, leader_of(&m, a->values[affinity->first].piece),
                      leader_of(&m, a->values[affinity->second].piece));
    }
    pin_counters(&m);
    for (uint32_t i = 0; i < a->pieces.count; i++)
        if (!a->pieces.items[i]->is_replaced)
            found_family(a, a->pieces.items[i]);
}
