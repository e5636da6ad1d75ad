#include "backend/armv81m/regalloc/places.h"

#include <stdlib.h>

Place home_of_value(const Allocator *a, uint32_t value) {
    const ValueInfo *info = &a->values[value];
    return info->recipe ? (Place){PLACE_RECIPE, value}
                        : (Place){PLACE_SLOT, info->family->slot - 1};
}

static Reg reg_at(const ValueInfo *value, uint32_t position) {
    uint32_t low = 0, high = value->stays.count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (value->stays.items[middle].to <= position)
            low = middle + 1;
        else
            high = middle;
    }
    CHECK(value->stays.items[low].from <= position && position < value->stays.items[low].to);
    return value->stays.items[low].reg;
}

Place value_place(const Allocator *a, uint32_t value, uint32_t position) {
    Reg reg = reg_at(&a->values[value], position);
    return reg ? (Place){PLACE_REGISTER, reg} : home_of_value(a, value);
}

void add_own_move(const Allocator *a, MoveVec *moves, uint32_t value, Place to, Place from) {
    bool is_there =
        to.kind == PLACE_RECIPE || (to.kind == PLACE_SLOT && a->values[value].is_stored_at_def);
    if (!is_there && !same_place(to, from))
        vec_push(a->arena, moves, (Move){to, from, value});
}

static int compare_stays(const void *left, const void *right) {
    const Stay *x = left, *y = right;
    return (x->from > y->from) - (x->from < y->from);
}

static void list_stays(Allocator *a) {
    for (uint32_t i = 0; i < a->pieces.count; i++) {
        const Piece *piece = a->pieces.items[i];
        for (uint32_t k = 0; !piece->is_replaced && k < piece->segments.count; k++) {
            const Segment *segment = &piece->segments.items[k];
            ValueInfo *value = &a->values[segment->value];
            vec_push(a->arena, &value->stays, (Stay){segment->from, segment->to, piece->reg});
            value->is_split |= piece->cuts > 0;
            value->is_spilled |= !piece->reg && !value->recipe;
        }
    }
    for (uint32_t i = 0; i < a->value_count; i++)
        if (a->values[i].is_split)
            qsort(a->values[i].stays.items, a->values[i].stays.count, sizeof(Stay), compare_stays);
}

// What storing each value would cost wherever it passes from a register to memory.
static void price_late_stores(Allocator *a) {
    for (uint32_t i = 0; i < a->value_count; i++) {
        ValueInfo *value = &a->values[i];
        for (uint32_t k = 1; value->is_spilled && k < value->stays.count; k++) {
            const Stay *stay = &value->stays.items[k];
            const BlockInfo *block = &a->blocks[slot_at(a, stay->from)->block->id];
            if (!stay->reg && stay[-1].reg && stay->from != block->from)
                value->store_cost += block->frequency;
        }
    }
    FOR_MBLOCKS(block, a->func) {
        const BlockInfo *to = &a->blocks[block->id];
        for (uint32_t i = 0; i < to->live_in.count; i++) {
            ValueInfo *value = &a->values[to->live_in.items[i]];
            if (!value->is_spilled || reg_at(value, to->from))
                continue;
            for (uint32_t k = 0; k < block->preds.count; k++) {
                const BlockInfo *from = &a->blocks[block->preds.items[k]->id];
                value->store_cost +=
                    reg_at(value, from->to - 1) ? MIN(from->frequency, to->frequency) : 0;
            }
        }
    }
}

// A hardware loop's back edge writes the header's parameters before the exit is taken, so the slot
// of such a parameter can't be trusted to keep anything.
static bool is_overwritten_early(const Allocator *a, const ValueInfo *value) {
    const MBlock *block = value->def_block;
    if (value->def_position != a->blocks[block->id].from || reg_at(value, value->def_position))
        return false;
    for (uint32_t i = 0; i < block->preds.count; i++)
        if (ends_hardware_loop(block->preds.items[i], block))
            return true;
    return false;
}

static void choose_store(const Allocator *a, ValueInfo *value) {
    const InstSlot *def = slot_at(a, value->def_position);
    bool is_param = value->def_position == a->blocks[value->def_block->id].from;
    bool has_room = is_param || !minst_is_terminator(a->insts.items[def->group_end - 1].inst);
    if (is_overwritten_early(a, value))
        value->family->needs_own_slot = true;
    else if (!reg_at(value, value->def_position))
        value->is_stored_at_def = true;
    else
        value->is_stored_at_def =
            has_room && a->blocks[value->def_block->id].frequency <= value->store_cost;
}

typedef struct {
    Family *family;
    RegClass bank;
    uint32_t order;
} Tenant;

static int compare_tenants(const void *left, const void *right) {
    const Tenant *x = left, *y = right;
    if (x->family->from != y->family->from)
        return x->family->from < y->family->from ? -1 : 1;
    return x->order < y->order ? -1 : 1;
}

// Families whose spans don't meet share a slot. Only a few of the slots are tried for each.
static void hand_out_slots(Allocator *a, Tenant *tenants, uint32_t count) {
    enum { SLOTS_TRIED = 32 };
    qsort(tenants, count, sizeof *tenants, compare_tenants);
    VEC(Tenant) holders = {0};
    uint32_t cursor = 0;
    for (uint32_t i = 0; i < count; i++) {
        Family *family = tenants[i].family;
        bool shares = !family->needs_own_slot && !a->func->frame.returns_twice;
        for (uint32_t k = 0; shares && !family->slot && k < MIN(holders.count, SLOTS_TRIED); k++) {
            Tenant *holder = &holders.items[cursor++ % holders.count];
            if (holder->bank == tenants[i].bank && holder->family->to <= family->from) {
                family->slot = holder->family->slot;
                holder->family = family;
            }
        }
        if (family->slot)
            continue;
        family->slot = new_spill_slot(a->func, tenants[i].bank).index + 1;
        if (shares)
            vec_push(a->arena, &holders, tenants[i]);
    }
}

void settle_places(Allocator *a) {
    list_stays(a);
    VEC(Tenant) tenants = {0};
    for (uint32_t i = 0; i < a->value_count; i++) {
        Family *family = a->values[i].family;
        if (a->values[i].is_spilled && !family->needs_slot) {
            family->needs_slot = true;
            vec_push(a->arena, &tenants,
                     (Tenant){family, bank_of(a->func, REG_FIRST_VIRTUAL + i), i});
        }
    }
    if (tenants.count == 0)
        return;
    price_late_stores(a);
    for (uint32_t i = 0; i < a->value_count; i++)
        if (a->values[i].is_spilled)
            choose_store(a, &a->values[i]);
    hand_out_slots(a, tenants.items, tenants.count);
}
