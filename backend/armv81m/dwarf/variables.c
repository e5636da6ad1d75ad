// Finds where each variable is. One that was never promoted stays in its slot. For the others, a
// step's point names a value, and the tracker says whether the machine holds it there.
//
// Time is counted in moments, two to a step. The second matters only for a call: a debugger looks a
// caller's variables up just before the return address, and must not find a register that the
// callee is free to change.
#include "backend/armv81m/dwarf/constants.h"
#include "backend/armv81m/dwarf/contents.h"
#include "backend/armv81m/mir/trail.h"
#include "cc/support/bitset.h"

enum { HASHES = 1021 };

typedef struct {
    Study *study;
    Tracker tracker;
    Contents contents;
    BitSet may_hold; // by hash of the word: most that are sought are long gone
    bool has_tail_loop;
    VEC(VariableRecord *) touched; // those with pending fragments
    VEC(VariableRecord *) open;    // those whose last span reaches the present moment
} Finder;

static VariableRecord *record_of(const Study *study, const DebugPart *part) {
    ScopeRecord *scope = map_pointer(&study->scope_records, part->scope->id);
    return scope ? &scope->variables[part->variable->index] : NULL;
}

static void add_in_order(Arena *arena, Fragments *fragments, Fragment fragment) {
    vec_push(arena, fragments, fragment);
    for (uint32_t i = fragments->count - 1;
         i > 0 && fragments->items[i - 1].offset > fragment.offset; i--) {
        fragments->items[i] = fragments->items[i - 1];
        fragments->items[i - 1] = fragment;
    }
}

// False if the slot takes no room.
static bool slot_place(const MFunc *func, const Slot *slot, int64_t *place) {
    uint32_t object = func->trail->slot_objects[slot->id];
    if (!object || !func->frame.objects.items[object - 1].is_placed)
        return false;
    *place = frame_object_place(&func->frame, object - 1);
    return true;
}

static void find_homes(Study *study) {
    const Func *source = study->func->source;
    for (uint32_t i = 0; i < source->slots.count; i++) {
        const Slot *slot = source->slots.items[i];
        VariableRecord *record = slot->part ? record_of(study, slot->part) : NULL;
        Fragment home = {.holding = HELD_IN_FRAME};
        if (!record || !slot_place(study->func, slot, &home.number))
            continue;
        home.offset = slot->part->offset;
        home.size = slot->part->size;
        add_in_order(study->arena, &record->homes, home);
    }
}

static void add_fragment(Finder *f, VariableRecord *record, Fragment fragment) {
    if (record->pending.count == 0)
        vec_push(f->study->scratch, &f->touched, record);
    add_in_order(f->study->scratch, &record->pending, fragment);
}

static void find_words(Finder *f, VariableRecord *record, Fragment whole, Reg value) {
    for (uint32_t done = 0; value && done < MIN(whole.size, MOST_WORDS * WORD_BYTES);
         done += WORD_BYTES) {
        uint32_t sought = word_of(value, done / WORD_BYTES);
        unsigned cell = bitset_has(f->may_hold, sought % HASHES)
                            ? tracker_find(&f->tracker, &f->contents, sought)
                            : NO_CELL;
        if (cell == NO_CELL)
            continue;
        Fragment word = {whole.offset + done, MIN(whole.size - done, WORD_BYTES), HELD_IN_REGISTER,
                         cell < UNIT_S0 ? cell : DWARF_S0 + cell - UNIT_S0, NULL};
        if (cell >= FIRST_SPILL_CELL) {
            word.holding = HELD_IN_FRAME;
            word.number = f->tracker.first_spill + (int64_t)(cell - FIRST_SPILL_CELL) * WORD_BYTES;
        }
        add_fragment(f, record, word);
    }
}

// An argument on the stack stays there. False for any other value.
static bool find_on_stack(const Finder *f, Fragment *fragment, const Value *value) {
    const MFunc *func = f->study->func;
    if (!is_argument(func, value))
        return false;
    Location at = f->tracker.arguments[value->position];
    bool is_copy = func->source->signature->params[value->position].copy_size > 0;
    uint32_t pushed = at.reg && is_copy ? ARG_REGISTER_COUNT - (at.reg - REG_R0) : 0;
    if (at.reg && (!is_copy || pushed > func->frame.pushed_arg_count))
        return false;
    fragment->holding = is_copy ? HELD_FRAME_ADDRESS : HELD_IN_FRAME;
    fragment->number = at.reg ? -(int64_t)pushed * WORD_BYTES : at.stack_offset;
    return true;
}

// False unless the value has one place, or needs none, throughout the function.
static bool find_fixed(const Finder *f, Fragment *fragment, const Value *value) {
    switch (value->kind) {
    case VALUE_NUMBER:
        fragment->holding = HELD_NUMBER;
        fragment->number = (int64_t)value->bits;
        return true;
    case VALUE_SYMBOL:
        fragment->holding = HELD_SYMBOL;
        fragment->symbol = value->symbol;
        fragment->number = value->offset;
        return !(value->symbol->flags & SYMBOL_THREAD_LOCAL);
    case VALUE_SLOT:
        fragment->holding = HELD_FRAME_ADDRESS;
        return slot_place(f->study->func, value->slot, &fragment->number);
    default: return find_on_stack(f, fragment, value);
    }
}

static void find_value(Finder *f, VariableRecord *record, Fragment fragment, const Value *value) {
    if (type_bits(value->type) < fragment.size * 8 && !type_is_vector(value->type))
        return;
    // Under tail predication a register need not hold all of a vector.
    if (type_is_vector(value->type) && (f->has_tail_loop || value_is_constant(value)))
        return;
    if (find_fixed(f, &fragment, value))
        add_fragment(f, record, fragment);
    else if (!value_is_constant(value))
        find_words(f, record, fragment, tracker_name(&f->tracker, value));
}

static void find_watched(Finder *f, VariableRecord *record, Fragment fragment, Watch *watch) {
    watch = watch_root(watch);
    if (watch->spent_by)
        return;
    if (!watch->low) {
        find_value(f, record, fragment, watch->value);
        return;
    }
    if (fragment.size > WORD_BYTES)
        find_watched(
            f, record,
            (Fragment){.offset = fragment.offset + WORD_BYTES, .size = fragment.size - WORD_BYTES},
            watch->high);
    fragment.size = MIN(fragment.size, WORD_BYTES);
    find_watched(f, record, fragment, watch->low);
}

static bool same_fragments(const Fragments *a, const Fragments *b) {
    for (uint32_t i = 0; a->count == b->count && i < a->count; i++) {
        const Fragment *x = &a->items[i], *y = &b->items[i];
        if (x->offset != y->offset || x->size != y->size || x->holding != y->holding ||
            x->number != y->number || x->symbol != y->symbol)
            return false;
    }
    return a->count == b->count;
}

static Address address_of(const Study *study, uint32_t moment) {
    if (moment % 2 == 0)
        return (Address){study_boundary(study, moment / 2), 0};
    return (Address){code_mark_before(study->code, study->steps[moment / 2].from), 1};
}

// Extends or starts a span from `from` to `to` for each variable that was found.
static void commit(Finder *f, uint32_t from, uint32_t to) {
    Study *study = f->study;
    for (uint32_t i = 0; i < f->touched.count; i++) {
        VariableRecord *record = f->touched.items[i];
        Fragments *pending = &record->pending;
        for (uint32_t k = 0; k < record->homes.count; k++)
            add_in_order(study->scratch, pending, record->homes.items[k]);
        bool is_open = record->spans.count > 0 && record->open_until == from;
        if (!is_open || !same_fragments(pending, &vec_last(&record->spans).fragments)) {
            LocationSpan span = {address_of(study, from), {0}, *pending};
            span.fragments.items =
                arena_copy(study->arena, pending->items, pending->count * sizeof(Fragment));
            if (is_open)
                vec_last(&record->spans).to = span.from;
            vec_push(study->arena, &record->spans, span);
        }
        record->open_until = to;
        pending->count = 0;
    }
    for (uint32_t i = 0; i < f->open.count; i++)
        if (f->open.items[i]->open_until == from)
            vec_last(&f->open.items[i]->spans).to = address_of(study, from);
    f->open.count = 0;
    while (f->touched.count > 0)
        vec_push(study->scratch, &f->open, vec_pop(&f->touched));
}

static void find_bound(Finder *f, SourceLoc loc, uint32_t from, uint32_t to) {
    for (const DebugState *state = debug_point_at(f->study->debug, loc).state; state;
         state = state->rest) {
        for (uint32_t i = 0; i < state->count; i++) {
            const DebugPart *part = state->bindings[i].part;
            VariableRecord *record = record_of(f->study, part);
            if (record)
                find_watched(f, record, (Fragment){.offset = part->offset, .size = part->size},
                             state->bindings[i].watch);
        }
    }
    commit(f, from, to);
}

static void find_at_step(Finder *f, uint32_t step) {
    const MInst *inst = f->study->steps[step].inst;
    SourceLoc loc = f->study->locs[step];
    uint32_t moment = 2 * step;
    bitset_clear(f->may_hold);
    for (unsigned cell = 0; cell < f->tracker.cell_count; cell++)
        if (f->contents.cells[cell])
            bitset_add(f->may_hold, f->contents.cells[cell] % HASHES);
    if (minst_has(inst, ROW_CALL)) {
        find_bound(f, loc, moment, moment + 1);
        moment++;
        contents_forget(&f->contents, minst_effects(inst).defs);
    }
    find_bound(f, loc, moment, 2 * step + 2);
    tracker_step(&f->tracker, &f->contents, step);
}

static bool binds_anything(const Study *study) {
    for (uint32_t i = 0; i < study->count; i++)
        if (debug_point_at(study->debug, study->locs[i]).state)
            return true;
    return false;
}

void study_variables(Study *study) {
    find_homes(study);
    if (!binds_anything(study))
        return;
    Finder f = {.study = study,
                .tracker = tracker_run(study),
                .may_hold = bitset_new(study->scratch, HASHES)};
    for (uint32_t i = 0; i < study->count; i++)
        f.has_tail_loop |= study->steps[i].inst->kind == INST_LETP;
    FOR_MBLOCKS(block, study->func) {
        const Contents *known = f.tracker.at_start[block->id];
        f.contents = known ? *known : (Contents){0};
        for (uint32_t i = study->block_starts[block->id]; i < study->block_ends[block->id]; i++)
            find_at_step(&f, i);
    }
    commit(&f, 2 * study->count, UINT32_MAX);
}
