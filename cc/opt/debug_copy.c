// A rewriting maps the points of one region to new ones: those of the copy, of the original, or of
// one block that the two lead to. It remembers its answers, so that what was shared stays shared.
#include "cc/opt/debug_copy.h"

#include "cc/ir/debug_point.h"

typedef enum { FOR_COPY, FOR_ORIGINAL, FOR_SEQUEL } Purpose;

typedef struct {
    Cloner *cloner;
    Purpose purpose;
    Map points, states;
    Block *block; // of a sequel, with
    Map reaching; // by the id of the original value
} Rewriting;

typedef struct DebugCopy {
    const void *token; // outlives this, so that no later copy has the same
    Rewriting copy, original;
    Map scopes, parts;
    Map sequel_of; // by block id
    VEC(Rewriting *) sequels;
} DebugCopy;

static DebugCopy *copy_of(Cloner *cloner) {
    if (!cloner->debug) {
        cloner->debug = NEW(cloner->arena, DebugCopy);
        cloner->debug->token = NEW(cloner->into->arena, char);
        cloner->debug->copy = (Rewriting){.cloner = cloner, .purpose = FOR_COPY};
        cloner->debug->original = (Rewriting){.cloner = cloner, .purpose = FOR_ORIGINAL};
    }
    return cloner->debug;
}

void debug_copy_value(Cloner *cloner, Value *original, Value *copy) {
    if (!original->watch || value_is_constant(original))
        return;
    original->watch->spent_by = copy_of(cloner)->token;
    original->watch->copy = copy;
    original->watch = NULL;
}

static DebugPoint call_point(const Cloner *cloner) {
    DebugPoint point = debug_point_at(cloner->into->unit->debug, cloner->call);
    point.scope = point.scope ? point.scope : cloner->into->debug->body;
    return point;
}

static DebugScope *inlined_scope(Cloner *cloner, DebugScope *scope) {
    DebugCopy *state = copy_of(cloner);
    DebugScope *copy = map_pointer(&state->scopes, scope->id);
    if (copy)
        return copy;
    DebugScope *parent =
        scope->parent ? inlined_scope(cloner, scope->parent) : call_point(cloner).scope;
    copy = debug_scope_new(cloner->into->unit->debug, parent, scope->origin);
    copy->call = scope->parent ? scope->call : cloner->call;
    map_slot(cloner->arena, &state->scopes, scope->id)->pointer = copy;
    return copy;
}

const DebugPart *debug_copy_part(Cloner *cloner, const DebugPart *part) {
    if (!part || !cloner->into->debug)
        return NULL;
    DebugPart *copy = map_pointer(&copy_of(cloner)->parts, (uintptr_t)part);
    if (!copy) {
        copy = arena_copy(cloner->into->arena, part, sizeof *part);
        copy->scope = inlined_scope(cloner, part->scope);
        map_slot(cloner->arena, &cloner->debug->parts, (uintptr_t)part)->pointer = copy;
    }
    return copy;
}

// Making a slot for the debugger's sake alone could change the order of the frame.
static Watch *inlined_watch(Cloner *cloner, const Watch *watch) {
    if (watch->spent_by)
        return NULL;
    Value *value = watch->value, *copy = map_pointer(&cloner->values, value->id);
    if (copy)
        return watch_of(cloner->into, copy);
    if (value->kind != VALUE_NUMBER && value->kind != VALUE_SYMBOL)
        return NULL;
    // Nor is a constant entered in the function, where it would take an id.
    Value *loose = arena_copy(cloner->into->arena, value, sizeof *value);
    loose->id = UINT32_MAX;
    loose->uses = NULL;
    loose->watch = NULL;
    return watch_of(cloner->into, loose);
}

static Watch *rewritten_watch(const Rewriting *r, Watch *watch) {
    Cloner *cloner = r->cloner;
    watch = watch_root(watch);
    if (cloner->from)
        return inlined_watch(cloner, watch);
    if (!watch->spent_by) { // it may have been made since the value was copied
        Value *copy =
            r->purpose == FOR_COPY ? map_pointer(&cloner->values, watch->value->id) : NULL;
        return copy ? watch_of(cloner->into, copy) : watch;
    }
    if (watch->spent_by != cloner->debug->token)
        return NULL;
    Value *value = r->purpose == FOR_COPY       ? watch->copy
                   : r->purpose == FOR_ORIGINAL ? watch->value
                                                : map_pointer(&r->reaching, watch->value->id);
    return value ? watch_of(cloner->into, value) : NULL;
}

static const DebugState *rewritten_state(Rewriting *r, const DebugState *state) {
    Cloner *cloner = r->cloner;
    if (!state)
        return cloner->from ? call_point(cloner).state : NULL;
    const MapValue *known = map_find(&r->states, (uintptr_t)state);
    if (known)
        return known->pointer;
    const DebugState *rest = rewritten_state(r, state->rest);
    DebugBinding *bindings = NEW_ARRAY(cloner->arena, DebugBinding, state->count);
    uint32_t count = 0;
    bool differs = rest != state->rest;
    for (uint32_t i = 0; i < state->count; i++) {
        DebugBinding old = state->bindings[i];
        Watch *watch = rewritten_watch(r, old.watch);
        differs |= watch != watch_root(old.watch);
        if (watch)
            bindings[count++] =
                (DebugBinding){cloner->from ? debug_copy_part(cloner, old.part) : old.part, watch};
    }
    const DebugState *result =
        differs ? debug_state_new(cloner->into, rest, bindings, count) : state;
    map_slot(cloner->arena, &r->states, (uintptr_t)state)->pointer = (void *)result;
    return result;
}

static SourceLoc rewritten_point(Rewriting *r, SourceLoc loc) {
    Cloner *cloner = r->cloner;
    DebugUnit *debug = cloner->into->unit->debug;
    DebugPoint point = debug_point_at(debug, loc);
    if (!point.scope || !cloner->into->debug)
        return source_unalias(debug->sources, loc);
    if (cloner->from && point.is_prologue) // the parameters have no values yet
        return cloner->call;
    const MapValue *known = map_find(&r->points, loc);
    if (known)
        return (SourceLoc)known->number;
    const DebugState *old = point.state;
    point.state = rewritten_state(r, old);
    if (cloner->from)
        point.scope = inlined_scope(cloner, point.scope);
    SourceLoc result =
        cloner->from || point.state != old ? debug_point_new(debug, loc, point) : loc;
    map_slot(cloner->arena, &r->points, loc)->number = result;
    return result;
}

void debug_copy_inst(Cloner *cloner, Inst *original, Inst *copy) {
    DebugCopy *state = copy_of(cloner);
    copy->loc = rewritten_point(&state->copy, original->loc);
    if (!cloner->from)
        original->loc = rewritten_point(&state->original, original->loc);
}

SourceLoc debug_copy_loop(Cloner *cloner, SourceLoc loc) {
    return rewritten_point(&copy_of(cloner)->copy, loc);
}

void debug_copy_reaches(Cloner *cloner, Block *block, const Value *original, Value *reaching) {
    DebugCopy *state = copy_of(cloner);
    Rewriting *sequel = map_pointer(&state->sequel_of, block->id);
    if (!sequel) {
        sequel = NEW(cloner->arena, Rewriting);
        *sequel = (Rewriting){.cloner = cloner, .purpose = FOR_SEQUEL, .block = block};
        map_slot(cloner->arena, &state->sequel_of, block->id)->pointer = sequel;
        vec_push(cloner->arena, &state->sequels, sequel);
    }
    map_slot(cloner->arena, &sequel->reaching, original->id)->pointer = reaching;
}

void debug_copy_repair(Cloner *cloner) {
    DebugCopy *state = copy_of(cloner);
    while (state->sequels.count > 0) {
        Rewriting *sequel = vec_pop(&state->sequels);
        FOR_INSTS(inst, sequel->block)
            inst->loc = rewritten_point(sequel, inst->loc);
    }
}
