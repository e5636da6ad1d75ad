// Which registers are taken where. One word for each position answers for every register at once,
// and a summary of each chunk of positions keeps long queries short.
#include "backend/armv81m/regalloc/allocator.h"

enum { CHUNK = 32 };

void occupancy_init(Allocator *a) {
    uint32_t length = align_up(position_of(a->insts.count, AT_BEFORE), CHUNK);
    a->occupancy = (Occupancy){.units = NEW_ARRAY(a->arena, uint64_t, length),
                               .chunks = NEW_ARRAY(a->arena, uint64_t, length / CHUNK),
                               .length = length};
}

void occupy_fixed(Allocator *a, uint32_t position, uint64_t units) {
    a->occupancy.units[position] |= units;
    a->occupancy.chunks[position / CHUNK] |= units;
}

static void set_owner(Allocator *a, uint64_t units, const Segment *segment, uint32_t owner) {
    Occupancy *o = &a->occupancy;
    for (; units; units &= units - 1) {
        uint32_t **owners = &o->owners[trailing_zeros(units)];
        if (!*owners)
            *owners = NEW_ARRAY(a->arena, uint32_t, o->length);
        for (uint32_t at = segment->from; at < segment->to; at++)
            (*owners)[at] = owner;
    }
}

void occupy(Allocator *a, Piece *piece, Reg reg) {
    Occupancy *o = &a->occupancy;
    uint64_t units = reg_units(reg);
    for (uint32_t i = 0; i < piece->segments.count; i++) {
        const Segment *segment = &piece->segments.items[i];
        for (uint32_t at = segment->from; at < segment->to; at++)
            o->units[at] |= units;
        for (uint32_t chunk = segment->from / CHUNK; chunk * CHUNK < segment->to; chunk++)
            o->chunks[chunk] |= units;
        set_owner(a, units, segment, piece->id + 1);
    }
    piece->reg = piece->family->hint = reg;
    piece->family->has_piece_in_register = true;
    a->used_units |= units;
}

void vacate(Allocator *a, Piece *piece) {
    Occupancy *o = &a->occupancy;
    uint64_t units = reg_units(piece->reg);
    for (uint32_t i = 0; i < piece->segments.count; i++) {
        const Segment *segment = &piece->segments.items[i];
        for (uint32_t at = segment->from; at < segment->to; at++)
            o->units[at] &= ~units;
        for (uint32_t chunk = segment->from / CHUNK; chunk * CHUNK < segment->to; chunk++) {
            uint64_t all = 0;
            for (uint32_t at = chunk * CHUNK; at < (chunk + 1) * CHUNK; at++)
                all |= o->units[at];
            o->chunks[chunk] = all;
        }
        set_owner(a, units, segment, 0);
    }
    piece->reg = REG_NONE;
}

uint64_t units_taken_between(const Allocator *a, uint32_t from, uint32_t to) {
    const Occupancy *o = &a->occupancy;
    uint64_t taken = a->func->reserved_units;
    for (; from < to && from % CHUNK != 0; from++)
        taken |= o->units[from];
    for (; from + CHUNK <= to; from += CHUNK)
        taken |= o->chunks[from / CHUNK];
    for (; from < to; from++)
        taken |= o->units[from];
    return taken;
}

uint64_t units_taken_during(const Allocator *a, const Piece *piece) {
    uint64_t taken = 0;
    for (uint32_t i = 0; i < piece->segments.count; i++)
        taken |= units_taken_between(a, piece->segments.items[i].from, piece->segments.items[i].to);
    return taken;
}

typedef struct {
    uint64_t limit;
    uint32_t most;
    PieceVec *rivals;
} Search;

static bool add_rival(Allocator *a, const Search *search, uint32_t owner) {
    Piece *rival = owner ? a->pieces.items[owner - 1] : NULL;
    if (!rival || rival->weight >= search->limit)
        return false;
    for (uint32_t i = 0; i < search->rivals->count; i++)
        if (search->rivals->items[i] == rival)
            return true;
    vec_push(a->arena, search->rivals, rival);
    return search->rivals->count <= search->most;
}

// The end of the piece's segment that holds `position`.
static uint32_t end_of_stay(const Piece *piece, uint32_t position) {
    uint32_t low = 0, high = piece->segments.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (piece->segments.items[middle].to <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return MAX(piece->segments.items[low].to, position + 1);
}

static bool search_segment(Allocator *a, const Search *search, const Segment *segment,
                           unsigned unit) {
    const Occupancy *o = &a->occupancy;
    const uint32_t *owners = o->owners[unit];
    uint32_t last = NO_VALUE;
    for (uint32_t at = segment->from; at < segment->to; at++) {
        if (!(o->chunks[at / CHUNK] >> unit & 1)) {
            at |= CHUNK - 1;
        } else if (o->units[at] >> unit & 1) {
            uint32_t owner = owners ? owners[at] : 0;
            if (owner != last && !add_rival(a, search, owner))
                return false;
            if (owner == last && at % CHUNK == 0)
                at = end_of_stay(a->pieces.items[owner - 1], at) - 1;
            last = owner;
        }
    }
    return true;
}

bool find_rivals(Allocator *a, const Piece *piece, Reg reg, uint64_t limit, uint32_t most,
                 PieceVec *rivals) {
    Search search = {limit, most, rivals};
    rivals->count = 0;
    for (uint64_t units = reg_units(reg); units; units &= units - 1)
        for (uint32_t i = 0; i < piece->segments.count; i++)
            if (!search_segment(a, &search, &piece->segments.items[i], trailing_zeros(units)))
                return false;
    return true;
}
