// What a piece is worth, and what each register would cost it.
#include <string.h>

#include "backend/armv81m/regalloc/allocator.h"
#include "cc/analysis/loops.h"

// In quarters of a cycle, or halves of a byte.
enum { MOVE_COST = 4, WIDE_COST_FOR_SPEED = 1, WIDE_COST_FOR_SIZE = 4 };

#define UNSPILLABLE_WEIGHT ((uint64_t)1 << 62)

RegClass piece_class(const Piece *piece) {
    RegClass reg_class = piece->bank;
    for (uint32_t i = 0; i < piece->touches.count; i++) {
        RegClass wanted = (RegClass)piece->touches.items[i].reg_class;
        if (wanted != CLASS_NONE && wanted != reg_class)
            reg_class = class_intersect(reg_class, wanted);
    }
    return reg_class;
}

bool piece_needs_register(const Piece *piece) {
    for (uint32_t i = 0; i < piece->touches.count; i++)
        if (piece->touches.items[i].reg_class != CLASS_NONE)
            return true;
    return piece->is_pinned;
}

static bool is_within_one_group(const Allocator *a, const Piece *piece) {
    return slot_at(a, piece->segments.items[0].from)->group_start ==
           slot_at(a, vec_last(&piece->segments).to - 1)->group_start;
}

// A copy within the family costs nothing if both ends are in memory.
static bool is_internal(const Allocator *a, const Piece *piece, const Touch *touch) {
    return touch->partner != NO_VALUE && a->values[touch->partner].family == piece->family;
}

void weigh_piece(const Allocator *a, Piece *piece) {
    enum { LENGTH_BIAS = 12 * POSITIONS_PER_INST };
    bool is_remade = true;
    piece->length = 0;
    for (uint32_t i = 0; i < piece->segments.count; i++) {
        piece->length += piece->segments.items[i].to - piece->segments.items[i].from;
        is_remade &= a->values[piece->segments.items[i].value].recipe != NULL;
    }
    uint64_t worth = 0;
    for (uint32_t i = 0; i < piece->touches.count; i++) {
        const Touch *touch = &piece->touches.items[i];
        bool counts = touch->reg_class != CLASS_NONE ||
                      !(touch->is_free || is_remade || is_internal(a, piece, touch));
        worth += counts ? touch->frequency : 0;
    }
    piece->reg_class = piece_class(piece);
    piece->weight = (worth << (is_remade ? 11 : 12)) / (piece->length + LENGTH_BIAS);
    // Among those that must have a register, the one with less choice goes first.
    uint64_t choice = count_ones(reg_classes[piece->reg_class].members);
    if (piece->is_pinned || (is_within_one_group(a, piece) && piece_needs_register(piece)))
        piece->weight = UNSPILLABLE_WEIGHT + (64 - choice) * CLASS_COUNT + piece->reg_class +
                        (piece->is_pinned ? 64 * CLASS_COUNT : 0);
}

// The member of the class that starts `word_shift` S registers above `reg`, by its bit; or 32.
static uint32_t related_member(const Costs *costs, Reg reg, int word_shift) {
    if (reg_is_core(reg) || reg == REG_P0 || costs->first == REG_R0 || costs->first == REG_P0)
        return MIN(reg - costs->first, 32);
    int word = (int)trailing_zeros(reg_units(reg)) - UNIT_S0 + word_shift;
    int step = costs->first == REG_S0 ? 1 : costs->first == REG_D0 ? 2 : 4;
    return word >= 0 && word % step == 0 ? MIN((uint32_t)(word / step), 32) : 32;
}

// What it costs to save a register that nothing has used yet.
static uint64_t first_use_cost(const Allocator *a, Reg reg) {
    const uint64_t saved_core = (UNITS_CALLEE_SAVED & UNITS_CORE) | reg_units(REG_LR);
    const uint64_t high = (uint64_t)0xf00;
    uint64_t units = reg_units(reg) & ~a->used_units;
    bool pushes = a->has_call || (a->used_units & saved_core);
    if (!reg_is_core(reg))
        return units & UNITS_CALLEE_SAVED ? 4 * MOVE_COST : 0;
    if (!(units & saved_core) || (reg == REG_LR && pushes))
        return 0;
    if (!optimising_for_size(a->ctx))
        return pushes ? MOVE_COST : 4 * MOVE_COST;
    bool widens_push = (units & high) && !(a->used_units & high);
    return (pushes ? 1U : MOVE_COST) + (widens_push ? 2U * MOVE_COST : 0);
}

// Whether a value may pass straight from one to the other.
static bool are_neighbours(const Piece *x, const Piece *y) {
    return x->segments.items[0].from <= vec_last(&y->segments).to &&
           y->segments.items[0].from <= vec_last(&x->segments).to;
}

void price_registers(const Allocator *a, const Piece *piece, Costs *costs) {
    uint64_t gains[33], total = 0, wide = 0;
    uint64_t wide_cost = optimising_for_size(a->ctx) ? WIDE_COST_FOR_SIZE : WIDE_COST_FOR_SPEED;
    memset(gains, 0, sizeof gains);
    costs->first = reg_classes[piece->reg_class].first;
    costs->members = reg_classes[piece->reg_class].members;
    for (uint32_t i = 0; i < piece->touches.count; i++) {
        const Touch *touch = &piece->touches.items[i];
        const Family *other = touch->partner != NO_VALUE ? a->values[touch->partner].family : NULL;
        Reg wanted = other ? other->hint : touch->fixed;
        wide += touch->likes_low ? touch->frequency * wide_cost : 0;
        if (wanted == REG_NONE || other == piece->family)
            continue;
        uint64_t gain = touch->frequency * (touch->is_weak ? wide_cost : MOVE_COST);
        gain = other && !other->has_piece_in_register ? gain / 2 : gain;
        gains[related_member(costs, wanted, touch->word_shift)] += gain;
        total += gain;
    }
    for (uint32_t i = 0; i < piece->family->parts.count; i++) {
        const Piece *part = piece->family->parts.items[i];
        if (part == piece || !part->reg || !are_neighbours(piece, part))
            continue;
        uint64_t gain =
            (uint64_t)MAX(piece->border_frequency, part->border_frequency) * 2 * MOVE_COST;
        gains[related_member(costs, part->reg, 0)] += gain;
        total += gain;
    }
    for (uint32_t members = costs->members; members; members &= members - 1) {
        unsigned bit = trailing_zeros(members);
        Reg reg = costs->first + bit;
        costs->of[bit] = total - gains[bit] + (reg_is_core(reg) && !reg_is_low(reg) ? wide : 0) +
                         first_use_cost(a, reg) * ENTRY_FREQUENCY;
    }
}

Reg cheapest_register(const Costs *costs, uint64_t taken) {
    uint32_t members = costs->members;
    if (costs->first == REG_R0)
        members &= (uint32_t)~taken;
    Reg best = REG_NONE;
    for (; members; members &= members - 1) {
        unsigned bit = trailing_zeros(members);
        if ((!best || costs->of[bit] < costs->of[best - costs->first]) &&
            !(reg_units(costs->first + bit) & taken))
            best = costs->first + bit;
    }
    return best;
}
