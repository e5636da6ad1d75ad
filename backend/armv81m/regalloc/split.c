// Splits a piece that could get no register. First it is cut at the borders of loops, so that each
// loop decides for itself. Then the uses that one register could serve without a break stay
// together, which also steps around calls. The last resort is a piece for each instruction.
#include "backend/armv81m/regalloc/allocator.h"

enum { MOST_CUTS = 8, MOST_PARTS_KNOWN = 16 };

// Positions that go to a piece of their own. What no region has is left over.
typedef struct {
    uint32_t from, to;
} Region;

typedef VEC(Region) RegionVec;

static Piece *child_of(Allocator *a, Piece **child, const Piece *parent) {
    if (!*child) {
        *child = piece_new(a, parent->bank);
        (*child)->family = parent->family;
        (*child)->cuts = parent->cuts + 1;
        (*child)->border_frequency = parent->border_frequency;
        if (parent->family->parts.count < MOST_PARTS_KNOWN)
            vec_push(a->arena, &parent->family->parts, *child);
    }
    return *child;
}

static void share_segments(Allocator *a, const Piece *piece, const RegionVec *regions,
                           Piece **children) {
    uint32_t r = 0;
    for (uint32_t i = 0; i < piece->segments.count; i++) {
        Segment rest = piece->segments.items[i];
        while (rest.from < rest.to) {
            while (r < regions->count && regions->items[r].to <= rest.from)
                r++;
            Region next = r < regions->count ? regions->items[r] : (Region){UINT32_MAX, UINT32_MAX};
            bool is_inside = next.from <= rest.from;
            Segment part = {rest.from, MIN(rest.to, is_inside ? next.to : next.from), rest.value};
            Piece *child = child_of(a, &children[is_inside ? r : regions->count], piece);
            vec_push(a->arena, &child->segments, part);
            rest.from = part.to;
        }
    }
}

static uint32_t frequency_at(const Allocator *a, uint32_t position) {
    return a->blocks[slot_at(a, position)->block->id].frequency;
}

static void partition(Allocator *a, Piece *piece, const RegionVec *regions) {
    Piece **children = NEW_ARRAY(a->arena, Piece *, regions->count + 1);
    share_segments(a, piece, regions, children);
    for (uint32_t i = 0, r = 0; i < piece->touches.count; i++) {
        const Touch *touch = &piece->touches.items[i];
        while (r < regions->count && regions->items[r].to <= touch->position)
            r++;
        bool is_inside = r < regions->count && regions->items[r].from <= touch->position;
        Piece *child = children[is_inside ? r : regions->count];
        vec_push(a->arena, &child->touches, *touch);
    }
    for (uint32_t i = 0; i <= regions->count; i++)
        if (children[i])
            children[i]->is_leftover = !piece_needs_register(children[i]);
    for (uint32_t i = 0; i < regions->count; i++) {
        uint32_t from = regions->items[i].from;
        if (children[i] && from > 0)
            children[i]->border_frequency = MIN(frequency_at(a, from - 1), frequency_at(a, from));
    }
    piece->is_replaced = true;
}

// The runs of blocks that are in deeper loops than the piece's shallowest.
static RegionVec loop_regions(Allocator *a, const Piece *piece) {
    MBlockVec blocks = {0};
    RegionVec regions = {0};
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < piece->segments.count; i++) {
        for (uint32_t at = piece->segments.items[i].from; at < piece->segments.items[i].to;) {
            MBlock *block = slot_at(a, at)->block;
            if (blocks.count == 0 || vec_last(&blocks) != block)
                vec_push(a->arena, &blocks, block);
            least = MIN(least, block->loop_depth);
            at = a->blocks[block->id].to;
        }
    }
    bool continues = false;
    for (uint32_t i = 0; i < blocks.count; i++) {
        const MBlock *block = blocks.items[i];
        const BlockInfo *info = &a->blocks[block->id];
        bool is_deeper = block->loop_depth > least;
        if (is_deeper && continues && !(block->is_loop_header && block->loop_depth == least + 1))
            vec_last(&regions).to = info->to;
        else if (is_deeper)
            vec_push(a->arena, &regions, (Region){info->from, info->to});
        continues = is_deeper;
    }
    return regions;
}

typedef struct {
    Region region;
    uint32_t frequency;
    RegClass reg_class;
    uint64_t taken; // from the stop before up to this one's use
} Stop;

typedef VEC(Stop) StopVec;

// What is taken where the piece is live between two positions. `cursor` is a segment's index.
static uint64_t taken_within(const Allocator *a, const Piece *piece, uint32_t *cursor,
                             Region span) {
    uint64_t taken = 0;
    while (*cursor < piece->segments.count && piece->segments.items[*cursor].to <= span.from)
        ++*cursor;
    for (uint32_t i = *cursor; i < piece->segments.count && piece->segments.items[i].from < span.to;
         i++)
        taken |= units_taken_between(a, MAX(span.from, piece->segments.items[i].from),
                                     MIN(span.to, piece->segments.items[i].to));
    return taken;
}

// A stop for each group of instructions that needs the piece in a register.
static StopVec find_stops(Allocator *a, const Piece *piece) {
    StopVec stops = {0};
    uint32_t cursor = 0;
    for (uint32_t i = 0; i < piece->touches.count; i++) {
        const Touch *touch = &piece->touches.items[i];
        const InstSlot *slot = slot_at(a, touch->position);
        Region region = {position_of(slot->group_start, AT_BEFORE),
                         position_of(slot->group_end, AT_BEFORE)};
        uint32_t last = stops.count ? vec_last(&stops).region.from : region.from;
        if (touch->reg_class == CLASS_NONE || (stops.count > 0 && last == region.from))
            continue;
        Stop stop = {region, touch->frequency, (RegClass)touch->reg_class,
                     taken_within(a, piece, &cursor, (Region){last, region.to})};
        vec_push(a->arena, &stops, stop);
    }
    return stops;
}

static bool can_join(const Stop *stop, Reg reg) {
    return !(stop->taken & reg_units(reg)) && class_contains(stop->reg_class, reg) &&
           class_contains(stop[-1].reg_class, reg) && stop->frequency >= stop[-1].frequency / 8;
}

// The register that would save the most reloads, or REG_NONE if none would save any.
static Reg best_for_runs(const Piece *piece, const StopVec *stops) {
    Reg best = REG_NONE;
    uint64_t best_saving = 0;
    for (uint32_t members = reg_classes[piece->bank].members; members; members &= members - 1) {
        Reg reg = reg_classes[piece->bank].first + trailing_zeros(members);
        uint64_t saving = 0;
        for (uint32_t i = 1; i < stops->count; i++)
            saving += can_join(&stops->items[i], reg) ? stops->items[i].frequency : 0;
        if (saving > best_saving) {
            best = reg;
            best_saving = saving;
        }
    }
    return best;
}

// With no register free, neighbouring uses still stay together, in the hope of evicting something.
static bool is_close(const Stop *stop) {
    enum { CLOSE = 4 * POSITIONS_PER_INST };
    return stop->region.from - stop[-1].region.to <= CLOSE &&
           stop->reg_class == stop[-1].reg_class && stop->frequency == stop[-1].frequency;
}

static RegionVec use_regions(Allocator *a, const Piece *piece, bool joins) {
    StopVec stops = find_stops(a, piece);
    Reg reg = joins ? best_for_runs(piece, &stops) : REG_NONE;
    RegionVec regions = {0};
    for (uint32_t i = 0; i < stops.count; i++) {
        const Stop *stop = &stops.items[i];
        if (i > 0 && joins && ((reg && can_join(stop, reg)) || is_close(stop)))
            vec_last(&regions).to = stop->region.to;
        else
            vec_push(a->arena, &regions, stop->region);
    }
    return regions;
}

static bool leaves_whole(const Piece *piece, const RegionVec *regions) {
    return regions->count == 0 || (regions->items[0].from <= piece->segments.items[0].from &&
                                   regions->items[0].to >= vec_last(&piece->segments).to);
}

void split_piece(Allocator *a, Piece *piece) {
    RegionVec regions = {0};
    if (piece->cuts < MOST_CUTS && !optimising_for_size(a->ctx))
        regions = loop_regions(a, piece);
    if (leaves_whole(piece, &regions) && piece->cuts < MOST_CUTS)
        regions = use_regions(a, piece, true);
    if (leaves_whole(piece, &regions))
        regions = use_regions(a, piece, false);
    if (leaves_whole(piece, &regions) || piece->is_pinned)
        internal_error("no register of class %s is left for %%%u", class_name(piece->reg_class),
                       (unsigned)piece->segments.items[0].value);
    partition(a, piece, &regions);
}
