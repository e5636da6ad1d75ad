// Gathers an initialiser's stores. Those of an index range are made for its last element, and then
// replayed for each of the others.
#include "cc/front/pp/preprocess.h"
#include "cc/front/sema/init.h"

void init_push_item(InitBuilder *builder, InitItem item) {
    builder->is_unordered |= init_item_first_bit(&item) < builder->end_bit;
    builder->end_bit = MAX(builder->end_bit, init_item_end_bit(&item));
    vec_push(builder->sema->arena, &builder->result->items, item);
}

bool init_changes_member(InitBuilder *builder, UnionChoice choice) {
    uint64_t key = (uint64_t)choice.offset << 32 | choice.tag->id;
    MapValue *chosen = map_slot(builder->sema->arena, &builder->union_members, key);
    bool is_change = chosen->number != choice.index + 1U;
    chosen->number = choice.index + 1U;
    return is_change;
}

void init_choose_in_range(InitBuilder *builder, UnionChoice choice) {
    choice.next_item = builder->result->items.count;
    choice.erases = init_changes_member(builder, choice) && choice.tag->size > 0;
    if (choice.erases) {
        init_push_item(builder, (InitItem){.offset = choice.offset, .size = choice.tag->size});
        builder->is_unordered = true;
    }
    if (builder->ranges.count > 0)
        vec_push(builder->sema->arena, &builder->choices, choice);
}

// Makes a long range of one number into one item of bytes. False if it is no such range.
static bool fill_range(InitBuilder *builder, InitRange range) {
    enum { LONG_RANGE = 64 };
    Sema *sema = builder->sema;
    if (range.copies < LONG_RANGE || builder->result->items.count == range.first_item ||
        builder->choices.count > range.first_choice)
        return false;
    InitItem item = vec_last(&builder->result->items);
    if (!item.value || !expr_is_number(item.value) || item.bit_field || item.size != range.stride)
        return false;
    uint32_t size = range.copies * range.stride;
    uint8_t *bytes = NULL;
    if (item.value->bits != 0 && pp_has_room(sema->pp, size, item.value->loc))
        bytes = arena_alloc(sema->arena, size);
    for (uint32_t i = 0; bytes && i < size; i++)
        bytes[i] = i < item.size ? (uint8_t)(item.value->bits >> 8 * i) : bytes[i - item.size];
    init_push_item(builder, (InitItem){.offset = item.offset - size, .size = size, .bytes = bytes});
    return true;
}

// What to store many times in place of `value`, so that it is worked out only once.
static Expr *repeatable(InitBuilder *builder, Expr *value) {
    CConstant constant;
    bool is_shared = !value->has_effects &&
                     (!ctype_is_scalar(value->type) || constant_require(value, &constant));
    return is_shared || builder->decl->storage != STORAGE_AUTO
               ? value
               : expr_save(builder->sema, value, &builder->result->before);
}

// Each element may have had another member of a union, so erasing is decided afresh.
static void replay(InitBuilder *builder, InitRange range, uint32_t item_end, uint32_t choice_end,
                   uint32_t distance) {
    for (uint32_t i = range.first_item, next = range.first_choice;
         i < item_end || next < choice_end;) {
        if (next < choice_end && builder->choices.items[next].next_item == i) {
            UnionChoice choice = builder->choices.items[next++];
            i += choice.erases;
            choice.offset -= distance;
            init_choose_in_range(builder, choice);
        } else {
            InitItem item = builder->result->items.items[i++];
            item.offset -= distance;
            init_push_item(builder, item);
        }
    }
}

void init_repeat_range(InitBuilder *builder, InitRange range) {
    Sema *sema = builder->sema;
    Initialiser *init = builder->result;
    uint32_t item_end = init->items.count, choice_end = builder->choices.count;
    uint64_t steps = (uint64_t)(item_end - range.first_item) + (choice_end - range.first_choice);
    if (builder->has_failed || sema->diag->stopped || steps == 0 || fill_range(builder, range))
        return;
    uint64_t total = steps * range.copies + item_end;
    if (!limit_allows(sema->diag, builder->decl->loc, LIMIT_RANGE_ELEMENTS, total))
        return;
    vec_reserve(sema->arena, &init->items, (uint32_t)total);
    for (uint32_t i = range.first_item; i < item_end; i++)
        if (init->items.items[i].value)
            init->items.items[i].value = repeatable(builder, init->items.items[i].value);
    for (uint32_t copy = 1; copy <= range.copies; copy++)
        replay(builder, range, item_end, choice_end, copy * range.stride);
}
