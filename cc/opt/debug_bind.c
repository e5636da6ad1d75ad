// A state lists the variables in scope that have a value. It is made afresh after a store, and on
// entering a block or a scope. So that the work stays linear, a huge function follows only its
// first variables.
#include "cc/opt/debug_bind.h"

#include "cc/ir/debug_point.h"

enum { WORK_LIMIT = 1 << 23, FEWEST_FOLLOWED = 16, MOST_BOUND = 128 };

typedef struct {
    const DebugPart *part;
    Value *const *current;
    bool holds_everywhere; // else only in the block of the store
    const Block *stored_in;
} Followed;

struct Binder {
    Arena *arena;
    Func *func;
    DebugUnit *debug;
    VEC(Followed) followed;
    uint32_t *position; // by slot id: one more than the index in `followed`, or 0
    const Block *block;
    const DebugScope *scope; // that `bindings` is for; NULL if they are stale
    DebugBinding bindings[MOST_BOUND];
    uint32_t count;
    const DebugState *old_state, *new_state; // the last answer, if `old_loc` is set
    SourceLoc old_loc, new_loc;
};

Binder *binder_new(Arena *arena, Func *func) {
    if (!func->debug)
        return NULL;
    Binder *binder = NEW(arena, Binder);
    binder->arena = arena;
    binder->func = func;
    binder->debug = func->unit->debug;
    binder->position = NEW_ARRAY(arena, uint32_t, func->slots.count);
    return binder;
}

static bool is_stored_once(const Slot *slot) {
    unsigned stores = 0;
    for (const Use *use = slot->address->uses; use; use = use->next)
        stores += use->user->op == OP_STORE;
    return stores == 1;
}

void binder_add(Binder *binder, const Slot *slot, Value *const *current, bool has_params) {
    uint32_t limit = MAX(WORK_LIMIT / binder->func->inst_count, FEWEST_FOLLOWED);
    if (!slot->part || binder->followed.count >= limit)
        return;
    vec_push(binder->arena, &binder->followed,
             (Followed){slot->part, current, has_params || is_stored_once(slot), NULL});
    binder->position[slot->id] = binder->followed.count;
}

void binder_enter(Binder *binder, Block *block) {
    binder->block = block;
    binder->scope = NULL;
    block->hints.loc = binder_stamp(binder, block->hints.loc);
}

void binder_note_store(Binder *binder, const Slot *slot) {
    if (binder->position[slot->id]) {
        binder->followed.items[binder->position[slot->id] - 1].stored_in = binder->block;
        binder->scope = NULL;
    }
}

static void list_bindings(Binder *binder, const DebugScope *scope) {
    binder->scope = scope;
    binder->count = 0;
    binder->old_loc = 0;
    for (uint32_t i = 0; i < binder->followed.count && binder->count < MOST_BOUND; i++) {
        const Followed *followed = &binder->followed.items[i];
        Value *value = *followed->current;
        if (value && (followed->holds_everywhere || followed->stored_in == binder->block) &&
            debug_scope_holds(followed->part->scope, scope))
            binder->bindings[binder->count++] =
                (DebugBinding){followed->part, watch_of(binder->func, value)};
    }
}

SourceLoc binder_stamp(Binder *binder, SourceLoc loc) {
    DebugPoint point = debug_point_at(binder->debug, loc);
    if (!point.scope)
        return loc;
    if (point.scope != binder->scope)
        list_bindings(binder, point.scope);
    if (binder->count == 0)
        return loc;
    if (loc != binder->old_loc) {
        if (!binder->old_loc || point.state != binder->old_state)
            binder->new_state =
                debug_state_new(binder->func, point.state, binder->bindings, binder->count);
        binder->old_state = point.state;
        binder->old_loc = loc;
        point.state = binder->new_state;
        binder->new_loc = debug_point_new(binder->debug, loc, point);
    }
    return binder->new_loc;
}
