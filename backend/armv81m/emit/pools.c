// Places literal pools. Literals wait in a pending pool, shared by equal values. At each gap the
// question is whether the pool could still go at the next gap that is at least as good; if not, it
// goes here. Each item is looked ahead at once for each kind of gap, so the time is linear.
#include <string.h>

#include "backend/armv81m/emit/layout.h"
#include "cc/support/map.h"

// A 16-bit load reaches only NEAR, which is worth keeping to when the pool costs no branch.
enum { NEAR = 1020, FAR = 4092, LARGEST_LEAD_IN = 4 + 2, LARGEST_NARROW_SKIP = 2044 };

// The last addresses at which a pool could start, for all its loads to reach, or to be 16 bits too.
typedef struct {
    int64_t needed, liked;
} Deadlines;

typedef struct {
    Code *code;
    Pool *pending;
    Map entries; // from a hash to the pending entry's index + 1
    Deadlines deadlines;
} Placer;

static const Deadlines no_deadlines = {INT64_MAX, INT64_MAX};

static PoolEntry entry_for(const Item *item) {
    const McOperand *literal = last_operand_of(item->inst);
    PoolEntry entry = {.size = 1U << inst_element_size(item->inst->kind, 0)};
    if (literal->kind == MC_LITERAL) {
        entry.size = literal->literal_size;
        CHECK(entry.size <= sizeof entry.bytes && entry.size % 4 == 0);
        memcpy(entry.bytes, literal->bytes, entry.size);
    } else if (literal->kind == MC_IMM) {
        for (unsigned i = 0; i < entry.size; i++)
            entry.bytes[i] = (uint8_t)((uint64_t)literal->value >> 8 * i);
    } else {
        CHECK(entry.size == 4 && (literal->kind == MC_SYMBOL || literal->kind == MC_LABEL));
        entry.address = *literal;
    }
    return entry;
}

static uint64_t hash_entry(const PoolEntry *entry) {
    uint64_t hash =
        hash_mix(entry->size, (uint64_t)entry->address.symbol << 16 |
                                  (unsigned)entry->address.kind << 8 | entry->address.part);
    hash = hash_mix(hash, (uint64_t)entry->address.value);
    for (unsigned i = 0; i < entry->size; i++)
        hash = hash_mix(hash, entry->bytes[i]);
    return hash;
}

static bool same_entry(const PoolEntry *a, const PoolEntry *b) {
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0 &&
           a->address.kind == b->address.kind && a->address.part == b->address.part &&
           a->address.symbol == b->address.symbol && a->address.value == b->address.value;
}

static const PoolEntry *find_pending(const Placer *placer, const PoolEntry *entry) {
    const MapValue *found = map_find(&placer->entries, hash_entry(entry));
    const PoolEntry *candidate = found ? &placer->pending->entries.items[found->number - 1] : NULL;
    return candidate && same_entry(candidate, entry) ? candidate : NULL;
}

static void tighten(Deadlines *deadlines, const Item *load, uint32_t entry_offset) {
    bool goes_far = load->inst->kind == INST_LDR_LIT || load->inst->kind == INST_ADR;
    bool has_narrow_form = goes_far && reg_is_low(load->inst->operands[0].reg);
    int64_t from = (int64_t)load->address - entry_offset;
    deadlines->needed = MIN(deadlines->needed, from + (goes_far ? FAR : NEAR));
    deadlines->liked = MIN(deadlines->liked, from + (goes_far && !has_narrow_form ? FAR : NEAR));
}

static void add_literal(Placer *placer, Item *load) {
    Arena *arena = placer->code->arena;
    if (!placer->pending)
        placer->pending = NEW(arena, Pool);
    Pool *pool = placer->pending;
    PoolEntry entry = entry_for(load);
    const PoolEntry *shared = find_pending(placer, &entry);
    entry.offset = shared ? shared->offset : pool->size;
    if (!shared) {
        vec_push(arena, &pool->entries, entry);
        map_slot(arena, &placer->entries, hash_entry(&entry))->number = pool->entries.count;
        pool->size += entry.size;
    }
    load->literal_pool = pool;
    load->literal_offset = entry.offset;
    tighten(&placer->deadlines, load, entry.offset);
}

// Whether the pending pool, with the literals that join it on the way, can go at a later gap.
static bool can_wait(const Placer *placer, const Item *here) {
    if (here->gap == GAP_END)
        return false;
    Deadlines deadlines = placer->deadlines;
    uint32_t size = placer->pending->size;
    const Item *item = here;
    do {
        item++;
        if (item_has_literal(item)) {
            PoolEntry entry = entry_for(item);
            const PoolEntry *shared = find_pending(placer, &entry);
            tighten(&deadlines, item, shared ? shared->offset : size);
            size += shared ? 0 : entry.size;
        }
    } while (item->gap < here->gap);
    int64_t start =
        (int64_t)item->address + item_largest_size(placer->code, item) + LARGEST_LEAD_IN;
    return start <= (here->gap == GAP_BARRIER ? deadlines.liked : deadlines.needed);
}

static void place_pending(Placer *placer, Item *after) {
    if (after->gap == GAP_OPEN || after->gap == GAP_IN_SPAN)
        placer->pending->branch_size = placer->pending->size <= LARGEST_NARROW_SKIP ? 2 : 4;
    after->pool_after = placer->pending;
    *placer = (Placer){.code = placer->code, .deadlines = no_deadlines};
}

void pools_place(Code *code) {
    // No load reaches across a pool, so these addresses can leave the pools out.
    uint32_t address = 0;
    for (uint32_t i = 0; i < code->items.count; i++) {
        code->items.items[i].address = address;
        address += item_largest_size(code, &code->items.items[i]);
    }
    vec_last(&code->items).gap = GAP_END;
    Placer placer = {.code = code, .deadlines = no_deadlines};
    for (uint32_t i = 0; i < code->items.count; i++) {
        Item *item = &code->items.items[i];
        if (item_has_literal(item))
            add_literal(&placer, item);
        if (placer.pending && item->gap != GAP_NONE && !can_wait(&placer, item))
            place_pending(&placer, item);
    }
}
